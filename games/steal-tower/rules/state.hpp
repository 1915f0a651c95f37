#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "holmgang/engine/game.hpp"
#include "holmgang/steal_tower/senses.hpp"

namespace holmgang::steal_tower {

// The ranges in the field lists are what a saved state is held to.
inline constexpr double farthest_saved = 100'000;
inline constexpr double largest_saved_count = 1e8;

inline int ticks_in(float seconds) { return static_cast<int>(std::lround(seconds * ticks_per_second)); }
inline float seconds_in(int ticks) { return static_cast<float>(ticks) / ticks_per_second; }

struct Leg {
  Vec2 to{};
  bool jump = false;

  void fields(Fields& f) {
    f("to", to);
    f("jump", jump);
  }
};

struct Flight {
  Vec2 from{}, to{};

  void fields(Fields& f) {
    f("from", from);
    f("to", to);
  }
};

/// Unloading or stealing that is under way.
struct Work {
  Seat owner = 0;  ///< Of the warehouse.
  int ticks = 0;

  void fields(Fields& f) {
    f("owner", owner);
    f("ticks", ticks).range(0, largest_saved_count);
  }
};

struct Builder {
  Vec2 position{};
  float facing = 0;
  bool moved = false;
  std::optional<Vec2> destination;
  std::vector<Leg> legs;  ///< The way there, last first. In a flight, from the landing.
  std::optional<Flight> flight;
  std::optional<Work> work;
  int load = 0;
  int boosted_until = 0;

  int home = 0;  ///< The site of its warehouse.
  int stock = 0;
  int locked_until = 0;
  Tally tally;

  void fields(Fields& f) {
    f("position", position);
    f("facing", facing);
    f("moved", moved);
    f("destination", destination);
    f("legs", legs);
    f("flight", flight);
    f("work", work);
    f("load", load).range(0, 1000);
    f("boosted_until", boosted_until).range(0, largest_saved_count);
    f("home", home);
    f("stock", stock).range(0, largest_saved_count);
    f("locked_until", locked_until).range(0, largest_saved_count);
    f("tally", tally).range(0, largest_saved_count);
  }
};

struct State {
  Random random;
  int tick = 0;
  std::vector<Builder> builders;
  std::vector<int> returns;  ///< By site: the tick from which its item is there.
  std::optional<Ending> ending;

  int seats() const { return static_cast<int>(builders.size()); }
  bool has_item(const Site& site) const {
    return site.kind != SiteKind::warehouse && returns[site.id] <= tick;
  }
  void fields(Fields& f) {
    f("random", random);
    f("tick", tick).range(0, largest_saved_count);
    f("builders", builders).range(-farthest_saved, farthest_saved);
    f("returns", returns).range(0, largest_saved_count);
    f("ending", ending);
  }
};

}  // namespace holmgang::steal_tower
