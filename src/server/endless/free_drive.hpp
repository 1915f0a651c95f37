#pragma once

#include "holmgang/detail/vehicle.hpp"
#include "holmgang/world/fractal.hpp"

namespace holmgang::server {

struct DriveStart {
  std::int64_t x = 0, z = 0;
  float facing = 0;

  /// The highest ground near the origin, facing the lowest.
  static DriveStart with_a_view(const Landscape& landscape);
};

/// A vehicle on endless terrain. It drives on a small patch of ground that moves along with it, straight from
/// the landscape. So it needs no chunk, and its floats stay small however far out it is.
class FreeDrive {
 public:
  /// Starts on the nearest open ground, if there is any.
  FreeDrive(std::unique_ptr<Vehicle> vehicle, Landscape landscape, DriveStart start);

  int ticks_per_second() const { return vehicle_->ticks_per_second(); }
  void tick(Steering steering);

  double x() const { return static_cast<double>(patch_.x) + ride_.position.x; }
  double z() const { return static_cast<double>(patch_.z) + ride_.position.y; }
  /// The `ride` of web/README.md.
  Value message() const;

 private:
  void centre_patch_on(std::int64_t x, std::int64_t z);
  bool has_room() const;

  std::unique_ptr<Vehicle> vehicle_;
  Landscape landscape_;
  Lattice patch_;
  Terrain ground_;
  Ride ride_;
  std::int64_t ticks_ = 0;
  double travelled_ = 0;
};

}  // namespace holmgang::server
