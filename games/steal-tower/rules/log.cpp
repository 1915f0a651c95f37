#include "rules/log.hpp"

namespace holmgang::steal_tower {

void PickUpEvent::fields(Fields& f) {
  f.tag("type", "pick_up", "A builder took a log or a booster from the field");
  f("seat", seat);
  f("item", item);
  f("position", position);
}

void UnloadEvent::fields(Fields& f) {
  f.tag("type", "unload", "A builder brought its load home");
  f("seat", seat);
  f("logs", logs);
}

void TheftEvent::fields(Fields& f) {
  f.tag("type", "theft", "A builder robbed a warehouse");
  f("seat", seat);
  f("victim", victim);
  f("logs", logs);
}

void JumpEvent::fields(Fields& f) {
  f.tag("type", "jump", "A trampoline threw a builder");
  f("seat", seat);
  f("from", from);
  f("to", to);
}

void BuilderFrame::fields(Fields& f) {
  seen.fields(f);
  f("destination", destination);
}

void Frame::fields(Fields& f) {
  f("players", players).rounded_to(100);
  f("items", items);
}

void Scenery::fields(Fields& f) {
  f("sites", sites);
  f("trampolines", trampolines);
  f("towers", towers);
  f("beams", beams);
  f.added("talents", talents).help("By seat");
}

}  // namespace holmgang::steal_tower
