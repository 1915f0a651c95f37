#pragma once

#include <algorithm>

#include "holmgang/tanks/rules.hpp"

// How a tank moves over any ground. Nothing here knows where the tank is: `height_at` takes an offset from
// the tank, and the caller adds up the steps at whatever precision its world needs.
namespace holmgang::tanks {

/// Both run from -1 to 1. Positive steering turns to greater bearings, which the driver sees as right.
struct Controls {
  float throttle = 0, steering = 0;
};

struct Handling {
  float top_speed = 5;   ///< Forward on level ground, in m/s.
  float turn_rate = 45;  ///< Degrees a second, also at a standstill.
};

struct Motion {
  float facing = 0;
  float speed = 0;  ///< Over the ground plane; negative in reverse.
};

struct Driven {
  Motion motion;
  Vec2 step{};
};

/// In degrees: the nose up, and the right side up.
struct Tilt {
  float pitch = 0, roll = 0;
};

/// Metres gained per metre along a unit direction, from one end of the hull to the other.
float slope_along(Vec2 direction, const auto& height_at) {
  const auto rise = height_at(direction * tank_radius) - height_at(direction * -tank_radius);
  return static_cast<float>(rise) / (2 * tank_radius);
}

Tilt tilt_of(float facing, const auto& height_at) {
  const Vec2 forward = heading(facing);
  return {atan2_degrees(slope_along(forward, height_at), 1),
          atan2_degrees(slope_along({-forward.y, forward.x}, height_at), 1)};
}

/// One tick. A climb slows the tank but never stops it: what is impassable is for the caller to say.
Driven drive(Motion motion, Controls controls, Handling handling, const auto& height_at) {
  constexpr float seconds_to_top_speed = 0.4F;
  constexpr float reverse_share = 0.6F;
  constexpr float loss_per_slope = 0.7F;
  constexpr float slowest_climb = 0.3F;

  motion.facing = wrap_degrees(motion.facing + controls.steering * handling.turn_rate * tick_seconds);
  if (controls.throttle == 0 && motion.speed == 0) return {motion};
  const Vec2 forward = heading(motion.facing);
  const bool reversing = controls.throttle < 0;
  const float climb = slope_along(reversing ? -forward : forward, height_at);
  const float wanted = controls.throttle * handling.top_speed * (reversing ? reverse_share : 1) *
                       std::clamp(1 - loss_per_slope * climb, slowest_climb, 1.F);
  const float most_change = handling.top_speed * tick_seconds / seconds_to_top_speed;
  motion.speed = std::clamp(wanted, motion.speed - most_change, motion.speed + most_change);
  return {motion, forward * (motion.speed * tick_seconds)};
}

}  // namespace holmgang::tanks
