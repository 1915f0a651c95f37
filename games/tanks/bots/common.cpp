#include "bots/common.hpp"

#include <glm/common.hpp>

namespace holmgang::tanks {
namespace {

constexpr float feeler_length = 6;

/// The point within a short drive that is furthest from the threat.
Vec3 refuge_from(const Player& me, Vec3 threat) {
  constexpr float stride = 30;
  constexpr float from_edge = 4;
  const float away = bearing(threat, me.position());
  Vec3 best = me.position();
  for (const float turn : {0.F, 40.F, -40.F, 80.F, -80.F}) {
    const Vec2 spot =
        glm::min(glm::max(on_ground(ahead(me.position(), away + turn, stride)), Vec2(from_edge)),
                 me.briefing().map_size - from_edge);
    const Vec3 reachable = me.ground_at(at_height(spot, 0)).nearest;
    if (ground_distance(reachable, threat) > ground_distance(best, threat)) best = reachable;
  }
  return best;
}

}  // namespace

void Gunner::watch(Player& me, const Handicap& handicap, const SeenTank& foe, bool clear) {
  if (std::exchange(target_, foe.seat) != foe.seat) {
    believed_velocity_ = {};
    error_ = handicap.aim_error * me.random().normal();
    ready_at_.reset();
  }
  believed_velocity_ +=
      (foe.velocity() - believed_velocity_) * (turn_seconds / (turn_seconds + handicap.reaction_time));
  if (!clear) {
    ready_at_.reset();
  } else if (!ready_at_) {
    // Rounding to whole turns by chance makes the mean delay follow the parameter smoothly.
    ready_at_ = me.time() + handicap.reaction_time - me.random().uniform(0, turn_seconds);
  }
}

float Gunner::aim(const Player& me, const SeenTank& foe) const {
  const Vec2 drift = (believed_velocity_ - me.self().velocity()) * turn_seconds;
  return me.lead(foe.position + at_height(drift, 0), believed_velocity_) + error_;
}

void Gunner::fire_if_aimed(Player& me, const Handicap& handicap, const SeenTank& foe) {
  if (!me.loaded() || !ready_at_ || me.time() < *ready_at_) return;
  const float off = wrap_degrees(me.lead(foe.position, believed_velocity_) + error_ - me.facing());
  if (std::abs(off) > atan2_degrees(tank_radius / 2, me.distance_to(foe))) return;
  me.fire();
  error_ = handicap.aim_error * me.random().normal();
}

void Driver::travel(Player& me, Vec3 goal) {
  constexpr float least_shift = 3;
  constexpr float shift_per_metre = 0.2F;
  constexpr float seconds_between_requests = 1;
  if (struggles(me)) return;
  // The further off a goal is, the less its exact place matters.
  const float shift = std::max(least_shift, shift_per_metre * ground_distance(me.position(), goal));
  if (goal_ && (me.time() < requested_at_ + seconds_between_requests ||
                (me.moving() && ground_distance(*goal_, goal) < shift)))
    return;
  goal_ = goal;
  swerve_.reset();
  requested_at_ = me.time();
  me.move_to(goal);
}

void Driver::charge(Player& me, Vec3 goal, bool drivable) {
  if (struggles(me)) return;
  if (swerve_ && ground_distance(swerved_from_, me.position()) > feeler_length / 2) swerve_.reset();
  // It sees each swerve through, or it would dither in front of a wall.
  if (!swerve_ && !drivable) {
    swerve_ = wrap_degrees(open_bearing(me, bearing(me.position(), goal)));
    swerved_from_ = me.position();
  }
  const float course = swerve_.value_or(bearing(me.position(), goal));
  goal_.reset();
  // It turns on the spot until it points roughly the right way.
  me.head(course, std::clamp((60 - std::abs(wrap_degrees(course - me.facing()))) / 30, 0.F, 1.F));
}

void Driver::flee(Player& me, Vec3 threat) {
  const float gap = ground_distance(me.position(), threat);
  if (goal_ && me.moving() && ground_distance(*goal_, threat) > gap) {
    travel(me, *goal_);
  } else if (gap < 1.25F * me.rules().shell_range()) {
    travel(me, refuge_from(me, threat));
  } else {
    halt(me);
  }
}

void Driver::face(Player& me, float direction, float throttle) {
  goal_.reset();
  swerve_.reset();
  stuck_at_.reset();
  marked_at_ = me.time();
  me.head(direction, throttle);
}

bool Driver::struggles(Player& me) {
  constexpr float patience = 1.5F;
  constexpr float backing_time = 1.1F;
  constexpr float sidestep_time = 1.1F;
  const bool headway = ground_distance(mark_, me.position()) > 0.25F * me.observation().top_speed ||
                       std::abs(wrap_degrees(me.facing() - mark_facing_)) > me.rules().turn_rate / 2;
  // A tank at the end of its path is where it can get, not stuck.
  if (headway || stuck_at_ || (goal_ && !me.moving()) || marked_at_ == 0) {
    mark_ = me.position();
    mark_facing_ = me.facing();
    marked_at_ = me.time();
  }
  if (me.time() > marked_at_ + patience) {
    stuck_at_ = me.time();
    side_ = me.random().chance(0.5F) ? 1 : -1;
    swerve_.reset();
    goal_.reset();
  }
  if (!stuck_at_) return false;
  const float since = me.time() - *stuck_at_;
  if (since > backing_time + sidestep_time) {
    stuck_at_.reset();
    return false;
  }
  if (since < backing_time) {
    me.drive(-1, side_);
  } else {
    me.drive(1, 0);
  }
  return true;
}

float Driver::open_bearing(const Player& me, float wanted) {
  // It keeps to one side for as long as it can, and so follows a wall.
  for (const float swerve :
       {0.F, 30.F, 60.F, 90.F, 120.F, -30.F, -60.F, -90.F, -120.F, 150.F, -150.F, 180.F}) {
    const float course = wanted + side_ * swerve;
    if (!me.line_to(ahead(me.position(), course, feeler_length)).drivable) continue;
    if (swerve < 0) side_ = -side_;
    return course;
  }
  return wanted;
}

}  // namespace holmgang::tanks
