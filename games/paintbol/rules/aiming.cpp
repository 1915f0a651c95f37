#include "rules/aiming.hpp"

#include "rules/sight.hpp"

namespace holmgang::paintbol {
namespace {

/// Factors on the deviation. With the default spread they give, at the chest from 25 m, 90% when both stand
/// still after 1.5 s of aim and 10% for a snap shot with both running.
struct Unsteadiness {
  float standing, crouched, sneaking, walking, running;

  float of(const Avatar& player) const {
    if (!player.moved) return player.stance == Stance::standing ? standing : crouched;
    if (player.moved == Pace::run) return running;
    return player.moved == Pace::walk ? walking : sneaking;
  }
};
constexpr Unsteadiness as_shooter{1, 0.85F, 1.15F, 1.4F, 2};
constexpr Unsteadiness as_target{1, 1.1F, 1.15F, 1.2F, 1.45F};
constexpr double snap_penalty = 1.6;
constexpr double steadying_seconds = 0.6;

/// The chance that a normal deviation of `sigma` falls between `low` and `high`.
double between(double low, double high, double sigma) {
  return normal_below(high / sigma) - normal_below(low / sigma);
}

/// From a shot's start to the end of its range, or to `towards` if that is further.
Vec3 span_of_shot(const Rules& rules, Vec3 from, Vec3 towards) {
  const float distance = std::max(glm::distance(from, towards), 0.01F);
  return (towards - from) * (std::max(shot_range_in_sights * rules.sight_range, distance) / distance);
}

/// Whether a shot with no error, at a point deep inside the target, would strike it.
bool has_clear_shot(const State& state, const Setup& setup, Seat shooter, Seat target, Vec3 point) {
  const Vec3 from = state.players[shooter].eyes();
  const Vec3 span = span_of_shot(setup.rules, from, point);
  // Mostly nothing comes near the line, and then it does not matter where the shot enters what.
  if (point != from && !body_between(state, shooter, target, from, from + span) &&
      setup.world->rays.surely_clear(from, from + span, glm::distance(from, point) / glm::length(span)))
    return true;
  const Impact straight = trace_shot(state, setup, shooter, point);
  return straight.body && straight.body->seat == target;
}

}  // namespace

void take_aim_orders(const Tick& tick) {
  std::vector<Avatar>& players = tick.state.players;
  tick.for_each<StopAiming>([&](Seat seat, const StopAiming& /*order*/) { players[seat].aim.reset(); });
  tick.for_each<Look>([&](Seat seat, const Look& look) {
    players[seat].aim.reset();
    players[seat].facing = wrap_degrees(look.direction);
  });
  tick.for_each<Aim>([&](Seat seat, const Aim& aim) {
    Avatar& player = players[seat];
    const int held = player.aim && player.aim->target == aim.target ? player.aim->ticks : 0;
    player.aim = HeldAim{aim.target, aim.part, held};
    player.facing = bearing(player.position, players[aim.target].position);
  });
}

void track_targets(const Tick& tick) {
  for (Seat seat = 0; seat < tick.state.seats(); ++seat) {
    Avatar& player = tick.state.players[seat];
    if (!player.aim) continue;
    const float facing = bearing(player.position, tick.state.players[player.aim->target].position);
    const Eye turned(player.eyes(), facing, tick.rules().sight_range, tick.rules().field_of_view);
    if (in_sight(tick.state, tick.setup, turned, seat, player.aim->target)) {
      player.facing = facing;
      // Steadying during the cooldown would make a snap shot free, and so best at every range.
      if (player.cooldown_ticks == 0) ++player.aim->ticks;
    } else {
      player.aim.reset();
    }
  }
}

float deviation(const Rules& rules, const Avatar& shooter, const Avatar& target, int aim_ticks) {
  const auto haste =
      static_cast<float>(1 + snap_penalty * exponential(-to_seconds(aim_ticks) / steadying_seconds));
  return rules.shot_spread * as_shooter.of(shooter) * as_target.of(target) * haste;
}

Impact trace_shot(const State& state, const Setup& setup, Seat shooter, Vec3 towards) {
  const Vec3 from = state.players[shooter].eyes();
  const Vec3 span = span_of_shot(setup.rules, from, towards);
  const std::optional<RayHit> scenery = setup.world->rays.cast(from, from + span);
  const std::optional<BodyHit> body = first_body(state, shooter, from, from + span);
  if (body && (!scenery || body->share < scenery->share)) return {from + span * body->share, body};
  return {from + span * (scenery ? scenery->share : 1), std::nullopt};
}

HitChance hit_chance(const State& state, const Setup& setup, Seat shooter, Seat target, BodyPart part) {
  const Avatar& me = state.players[shooter];
  const Avatar& other = state.players[target];
  const int held = me.aim && me.aim->target == target ? me.aim->ticks : 0;
  const double distance = glm::distance(me.eyes(), other.point(part));
  const double sigma =
      std::max(distance * deviation(setup.rules, me, other, held) * radians_per_degree, 1e-6);

  // The outline is a rectangle under a disc. Off centre, the disc counts as a square of its area.
  const double aimed = height_of(part, other.stance);
  const double head = height_of(BodyPart::head, other.stance);
  const double on_trunk =
      between(-Body::radius, Body::radius, sigma) * between(-aimed, head - Body::head_radius - aimed, sigma);
  constexpr double half_square = 0.886 * Body::head_radius;
  const double on_head = part == BodyPart::head
                             ? 1 - exponential(-Body::head_radius * Body::head_radius / (2 * sigma * sigma))
                             : between(-half_square, half_square, sigma) *
                                   between(head - half_square - aimed, head + half_square - aimed, sigma);

  return {.chance = static_cast<float>(std::min(1.0, on_trunk + on_head)),
          .headshot = part == BodyPart::head ? static_cast<float>(on_head) : 0,
          .clear = has_clear_shot(state, setup, shooter, target, other.point(part))};
}

}  // namespace holmgang::paintbol
