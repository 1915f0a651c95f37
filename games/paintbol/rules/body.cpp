#include "rules/body.hpp"

namespace holmgang::paintbol {
namespace {

bool passes_near(const Avatar& player, Vec3 from, Vec3 to) {
  // Most are far from the whole line, which is cheaper to tell.
  const Vec2 span = on_ground(to - from);
  const float aside = cross(span, on_ground(player.position - from));
  if (aside * aside > length_squared(span) * (4 * Body::radius * Body::radius)) return false;
  return player.playing() &&
         Footprint{on_ground(from), on_ground(to), Body::radius}.covers(on_ground(player.position), 0.01F);
}

}  // namespace

std::optional<BodyHit> first_body(const State& state, Seat source, Vec3 from, Vec3 to) {
  std::optional<BodyHit> first;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (seat == source || !passes_near(state.players[seat], from, to)) continue;
    const Body body(state.players[seat]);
    for (const bool head : {true, false}) {
      const std::optional<float> share = (head ? body.head : body.trunk).entry(from, to);
      if (share && (!first || *share < first->share)) first = BodyHit{seat, *share, head};
    }
  }
  return first;
}

bool body_between(const State& state, Seat source, Seat target, Vec3 from, Vec3 to) {
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (seat == source || seat == target || !passes_near(state.players[seat], from, to)) continue;
    const Body body(state.players[seat]);
    if (body.trunk.blocks(from, to) || body.head.blocks(from, to)) return true;
  }
  return false;
}

}  // namespace holmgang::paintbol
