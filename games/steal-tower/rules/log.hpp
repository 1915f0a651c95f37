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

  void fields(Fields& f);
};

struct UnloadEvent {
  Seat seat = 0;
  int logs = 0;

  void fields(Fields& f);
};

struct TheftEvent {
  Seat seat = 0, victim = 0;
  int logs = 0;

  void fields(Fields& f);
};

struct JumpEvent {
  Seat seat = 0;
  Vec3 from{}, to{};

  void fields(Fields& f);
};

using Event = std::variant<PickUpEvent, UnloadEvent, TheftEvent, JumpEvent>;
using Events = std::vector<Event>;

struct BuilderFrame {
  SeenBuilder seen;
  std::optional<Vec2> destination;  ///< In one seat's frame, only for that seat.

  void fields(Fields& f);
};

struct Frame {
  std::vector<BuilderFrame> players;
  std::vector<int> items;  ///< The sites whose log or booster is there.

  void fields(Fields& f);
};

struct Scenery {
  std::vector<Site> sites;
  std::vector<Trampoline> trampolines;
  std::vector<Vec3> towers;  ///< By the site of their warehouse.
  std::vector<Beam> beams;   ///< A tower shows as many of these as its warehouse has logs.
  std::vector<Talents> talents;

  void fields(Fields& f);
};

}  // namespace holmgang::steal_tower
