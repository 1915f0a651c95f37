#pragma once

#include "holmgang/world/terrain.hpp"

namespace holmgang {

/// What a driver asks for, each from -1 to 1. A positive `turn` raises the bearing.
struct Steering {
  float throttle = 0, turn = 0;
};

/// Where a vehicle is on its ground, and how it moves.
struct Ride {
  Vec2 position{};
  float facing = 0;
  float speed = 0;  ///< Metres a second; negative in reverse.
};

/// A game's way of driving, for use outside any match. A game offers it with the hook
/// `static std::unique_ptr<Vehicle> vehicle(const Settings& seat_options)`.
class Vehicle {
 public:
  virtual ~Vehicle() = default;

  virtual int ticks_per_second() const = 0;
  /// One tick later. The ground reaches at least 12 m beyond the vehicle on every side.
  virtual Ride driven(Ride ride, Steering steering, const Terrain& ground) const = 0;
};

}  // namespace holmgang
