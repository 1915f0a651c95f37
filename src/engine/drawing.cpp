#include "holmgang/engine/drawing.hpp"

namespace holmgang {
namespace {

void place(Fields& f, const char* name, Vec3& point) { f(name, point).required().range(-1e7, 1e7).unit("m"); }

}  // namespace

void DrawPoint::fields(Fields& f) {
  f.tag("draw", "point");
  place(f, "at", at);
  f("colour", colour);
}

void DrawLine::fields(Fields& f) {
  f.tag("draw", "line");
  place(f, "from", from);
  place(f, "to", to);
  f("colour", colour);
}

void DrawText::fields(Fields& f) {
  f.tag("draw", "text");
  place(f, "at", at);
  f("text", text).required();
  f("colour", colour);
}

}  // namespace holmgang
