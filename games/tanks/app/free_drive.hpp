#pragma once

#include "holmgang/world/fractal.hpp"
#include "rules/drive.hpp"

namespace holmgang::tanks::app {

struct DriveStart {
  std::int64_t x = 0, z = 0;
  float facing = 0;

  /// The highest ground near the origin, facing the lowest.
  static DriveStart with_a_view(const Landscape& landscape);
};

/// A tank on endless terrain. It drives on a small patch of ground that moves along with it, straight from
/// the landscape. So it needs no chunk, and its floats stay small however far out it is.
class FreeDrive {
 public:
  /// Starts on the nearest open ground, if there is any.
  FreeDrive(Model model, Landscape landscape, DriveStart start);

  void tick(Controls controls);

  double x() const { return static_cast<double>(patch_.x) + place_.x; }
  double z() const { return static_cast<double>(patch_.z) + place_.y; }
  /// The `ride` that the browser draws.
  Value message() const;

 private:
  void centre_patch_on(std::int64_t x, std::int64_t z);
  bool has_room() const;

  Handling handling_;
  Landscape landscape_;
  Lattice patch_;
  Terrain ground_;
  Vec2 place_;  ///< On the patch.
  Motion motion_;
  std::int64_t ticks_ = 0;
  double travelled_ = 0;
};

}  // namespace holmgang::tanks::app
