#include "games/steal_tower/rules/state.hpp"

namespace holmgang::steal_tower {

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
  f("ticks", ticks);
}

void Builder::fields(Fields& f) {
  f("position", position);
  f("facing", facing);
  f("moved", moved);
  f("destination", destination);
  f("legs", legs);
  f("flight", flight);
  f("work", work);
  f("load", load);
  f("boosted_until", boosted_until);
  f("home", home);
  f("stock", stock);
  f("locked_until", locked_until);
  f("tally", tally);
}

void State::fields(Fields& f) {
  f("random", random);
  f("tick", tick);
  f("builders", builders);
  f("returns", returns);
  f("ending", ending);
}

}  // namespace holmgang::steal_tower
