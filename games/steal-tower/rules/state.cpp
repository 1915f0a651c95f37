#include "rules/state.hpp"

// The ranges are what a saved state is held to.
namespace holmgang::steal_tower {
namespace {

constexpr double farthest_saved = 100'000;
constexpr double largest_saved_count = 1e8;

}  // namespace

void Leg::fields(Fields& f) {
  f("to", to);
  f("jump", jump);
}

void Flight::fields(Fields& f) {
  f("from", from);
  f("to", to);
}

void Work::fields(Fields& f) {
  f("owner", owner);
  f("ticks", ticks).range(0, largest_saved_count);
}

void Builder::fields(Fields& f) {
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

void State::fields(Fields& f) {
  f("random", random);
  f("tick", tick).range(0, largest_saved_count);
  f("builders", builders).range(-farthest_saved, farthest_saved);
  f("returns", returns).range(0, largest_saved_count);
  f("ending", ending);
}

}  // namespace holmgang::steal_tower
