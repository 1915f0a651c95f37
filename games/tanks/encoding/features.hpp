#pragma once

#include "holmgang/encoding/rows.hpp"

// The blocks of the rows of Tanks' Assault.
namespace holmgang::tanks::encoded {

struct HullBlock {
  bool alive = false;
  float health = 0, speed = 0, missiles = 0;

  void fields(Fields& f) {
    f("alive", alive);
    f("health", health).help("As a share of its full health");
    f("speed", speed).range(-1, 1).help("As a share of the fastest model's");
    f("missiles", missiles).help("As a share of those at the start");
  }
};

struct MeBlock {
  HullBlock hull;
  MatchClock clock;
  bool player = false;
  float kills = 0, reload = 0;
  bool on_path = false, just_hit = false;

  void fields(Fields& f) {
    hull.fields(f);
    clock.fields(f);
    f("player", player).help("It faces the base in an assault");
    f("kills", kills).help("As a share of kills_to_win");
    f("reload", reload).help("The share that is left of it");
    f("on_path", on_path).help("It has a destination");
    f("just_hit", just_hit).help("Within the last second");
  }
};

struct RayBlock {
  float distance = 0;
  bool drivable = false;

  void fields(Fields& f) {
    f("distance", distance).help("Level from the gun, to the ground or an object; clockwise from ahead");
    f("drivable", drivable).help("For 5 m");
  }
};

struct TankBlock {
  HullBlock hull;
  Place place;
  float faces_me = 0, crossing = 0;

  void fields(Fields& f) {
    hull.fields(f);
    place.fields(f);
    f("faces_me", faces_me).range(-1, 1).help("1 straight at me, -1 straight away");
    f("crossing", crossing).range(-1, 1).help("Its speed to my right");
  }
};

struct FoeBlock {
  TankBlock tank;
  float lead = 0;
  bool in_range = false, clear = false;

  void fields(Fields& f) {
    tank.fields(f);
    f("lead", lead).range(-1, 1).help("The turn after which a shell would meet it; 1 from 20 degrees right");
    f("in_range", in_range).help("Of a shell");
    f("clear", clear).help("Nothing of the map is between the guns");
  }
};

struct ShotBlock {
  bool present = false;
  Place place;
  float closing = 0, miss = 0;

  void fields(Fields& f) {
    f("present", present);
    place.fields(f);
    f("closing", closing).range(-1, 1).help("1 straight at me, -1 straight away");
    f("miss", miss).range(-1, 1).help("How far to the right of its course I am; 1 from 5 m");
  }
};

struct PlacedTankBlock {
  HullBlock hull;
  Pose pose;
  float reload = 0;
  bool missile_flying = false;

  void fields(Fields& f) {
    hull.fields(f);
    pose.fields(f);
    f("reload", reload);
    f("missile_flying", missile_flying);
  }
};

}  // namespace holmgang::tanks::encoded
