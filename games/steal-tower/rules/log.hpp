#pragma once

#include <variant>
#include <vector>

#include "holmgang/steal_tower/senses.hpp"
#include "rules/tower.hpp"

// What replays keep: events, frames and scenery.
namespace holmgang::steal_tower {

struct PickUpEvent {
  Seat seat = 0;
  SiteKind item = SiteKind::log;
  Vec3 position{};

  void fields(Fields& f) {
    f.tag("type", "pick_up", "A builder took a log or a booster from the field");
    f("seat", seat);
    f("item", item);
    f("position", position);
  }
};

struct UnloadEvent {
  Seat seat = 0;
  int logs = 0;

  void fields(Fields& f) {
    f.tag("type", "unload", "A builder brought its load home");
    f("seat", seat);
    f("logs", logs);
  }
};

struct TheftEvent {
  Seat seat = 0, victim = 0;
  int logs = 0;

  void fields(Fields& f) {
    f.tag("type", "theft", "A builder robbed a warehouse");
    f("seat", seat);
    f("victim", victim);
    f("logs", logs);
  }
};

struct JumpEvent {
  Seat seat = 0;
  Vec3 from{}, to{};

  void fields(Fields& f) {
    f.tag("type", "jump", "A trampoline threw a builder");
    f("seat", seat);
    f("from", from);
    f("to", to);
  }
};

using Event = std::variant<PickUpEvent, UnloadEvent, TheftEvent, JumpEvent>;
using Events = std::vector<Event>;

struct BuilderFrame {
  SeenBuilder seen;
  std::optional<Vec2> destination;  ///< In one seat's frame, only for that seat.

  void fields(Fields& f) {
    seen.fields(f);
    f("destination", destination);
  }
};

struct Frame {
  std::vector<BuilderFrame> players;
  std::vector<int> items;  ///< The sites whose log or booster is there.

  void fields(Fields& f) {
    f("players", players).rounded_to(100);
    f("items", items);
  }
};

struct Scenery {
  std::vector<Site> sites;
  std::vector<Trampoline> trampolines;
  std::vector<Vec3> towers;  ///< By the site of their warehouse.
  std::vector<Beam> beams;   ///< A tower shows as many of these as its warehouse has logs.
  std::vector<Talents> talents;

  void fields(Fields& f) {
    f("sites", sites);
    f("trampolines", trampolines);
    f("towers", towers);
    f("beams", beams);
    f.added("talents", talents).help("By seat");
  }
};

}  // namespace holmgang::steal_tower
