#pragma once

#include "holmgang/encoding/rows.hpp"

// The blocks of Steal Tower's rows.
namespace holmgang::steal_tower::encoded {

struct BuilderBlock {
  float stock = 0, load = 0, boost = 0, lock = 0;
  bool thief = false, strongman = false, unloading = false, stealing = false;

  void fields(Fields& f) {
    f("stock", stock).help("As a share of the tower");
    f("load", load).help("As a share of the most that it can carry");
    f("boost", boost).help("The share that is left of it");
    f("lock", lock).help("Likewise, for its warehouse");
    f("thief", thief);
    f("strongman", strongman);
    f("unloading", unloading);
    f("stealing", stealing);
  }
};

struct MeBlock {
  bool alive = true;
  MatchClock clock;
  BuilderBlock builder;
  bool full = false, enough = false, moving = false;

  void fields(Fields& f) {
    f("alive", alive).help("Always");
    clock.fields(f);
    builder.fields(f);
    f("full", full).help("It can pick up no more");
    f("enough", enough).help("Its load would finish the tower");
    f("moving", moving);
  }
};

struct SiteBlock {
  bool present = false;
  Place place;
  float path = 0, path_home = 0, nearest_rival = 0;
  bool destination = false;

  void fields(Fields& f) {
    f("present", present);
    place.fields(f);
    f("path", path).help("The length of the way there");
    f("path_home", path_home).help("And from there to the own warehouse");
    f("nearest_rival", nearest_rival).help("Its distance from there");
    f("destination", destination).help("It is on its way there");
  }
};

struct RivalBlock {
  Place place;
  BuilderBlock builder;
  float loot = 0;

  void fields(Fields& f) {
    place.fields(f);
    builder.fields(f);
    f("loot", loot).help("What its warehouse would give now, as a share of a full theft");
  }
};

struct PlacedBuilderBlock {
  Pose pose;
  BuilderBlock builder;

  void fields(Fields& f) {
    pose.fields(f);
    builder.fields(f);
  }
};

struct SpotBlock {
  float x = 0, z = 0;
  bool filled = false;

  void fields(Fields& f) {
    f("x", x).help("As a share of the map");
    f("z", z);
    f("filled", filled).help("Its log or booster is there");
  }
};

}  // namespace holmgang::steal_tower::encoded
