#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "holmgang/world/map.hpp"

namespace holmgang::test {

/// Where a segment enters something, as a share of its length, if that thing is a hair larger (`earliest`)
/// or a hair smaller (`latest`) than it really is. Infinite for a miss. A grazing ray has only the first.
struct Entry {
  double earliest = HUGE_VAL;
  double latest = HUGE_VAL;

  bool surely_hits() const { return latest <= 1; }
  bool surely_misses() const { return earliest > 1; }
  bool allows(bool hit) const { return hit ? !surely_misses() : !surely_hits(); }
  Entry first_with(Entry other) const {
    return {std::min(earliest, other.earliest), std::min(latest, other.latest)};
  }
};

/// Tries every terrain triangle, solid and block in double precision. It shares no code with RayCaster.
class RayReference {
 public:
  explicit RayReference(const Map& map);

  Entry ground(Vec3 from, Vec3 to) const;
  Entry object(int index, Vec3 from, Vec3 to) const;
  Entry objects(Vec3 from, Vec3 to, std::optional<int> ignored = {}) const;

 private:
  /// The points at which `x_factor * x + y_factor * y + z_factor * z` is at most `bound`.
  struct HalfSpace {
    double x_factor, y_factor, z_factor, bound;
  };
  /// All that is under one triangle.
  struct Prism {
    std::array<HalfSpace, 3> sides;
    HalfSpace top;
  };
  class Stretch;

  static HalfSpace behind(glm::dvec3 point, glm::dvec3 direction);
  void add_prism(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c);
  void add_object(const Object& object);

  std::vector<HalfSpace> borders_;
  std::vector<Prism> prisms_;
  std::vector<std::vector<Solid>> solids_;
  std::vector<std::vector<HalfSpace>> blocks_;  ///< By object: the faces of its block, if it has one.
};

/// Jagged ground with objects that overlap, tilt and hang over the border.
SharedMap rough_map(int columns, int rows, float cell_size, Seed seed);

}  // namespace holmgang::test
