#include "world/rays/ground_rays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace holmgang {
namespace {

/// The part of a segment that is over the map.
std::optional<Stretch> over_map(const Terrain& terrain, Vec3 from, Vec3 to) {
  const Vec2 start = on_ground(from);
  const Vec2 span = on_ground(to - from);
  Stretch stretch;
  for (int axis = 0; axis < 2; ++axis) {
    const float side = terrain.size()[axis];
    if (span[axis] == 0) {
      if (start[axis] < 0 || start[axis] > side) return std::nullopt;
      continue;
    }
    const float at_zero = -start[axis] / span[axis];
    const float at_side = (side - start[axis]) / span[axis];
    stretch.first = std::max(stretch.first, std::min(at_zero, at_side));
    stretch.last = std::min(stretch.last, std::max(at_zero, at_side));
  }
  if (stretch.first > stretch.last) return std::nullopt;
  return stretch;
}

/// A point of a segment, measured across one family of grid lines and along them.
struct OnLines {
  float across, along, y;
};

int floor_of(float value) {
  const int truncated = static_cast<int>(value);
  return static_cast<float>(truncated) > value ? truncated - 1 : truncated;
}

/// Tests where a segment crosses one family of parallel grid lines: those along x, along z, or the diagonals.
/// Gives the share of the way to the first crossing in the stretch that is below the ground, or infinity.
inline float first_low_crossing(const Terrain& terrain, OnLines from, OnLines to, Stretch stretch,
                                int line_stride, int along_stride) {
  constexpr float slack = 0.01F;
  const float lines = to.across - from.across;
  const float entering = from.across + lines * stretch.first;
  const float leaving = from.across + lines * stretch.last;
  const int lowest =
      floor_of(std::max(std::min(entering, leaving) - slack, std::min(from.across, to.across))) + 1;
  const int highest =
      floor_of(std::min(std::max(entering, leaving) + slack, std::max(from.across, to.across)));
  if (lowest > highest) return HUGE_VALF;
  const float along_per_line = (to.along - from.along) / lines;
  const float y_per_line = (to.y - from.y) / lines;
  const int last_edge = static_cast<int>(terrain.heights.size()) - 1 - along_stride;
  const int onwards = lines < 0 ? -1 : 1;
  for (int left = highest - lowest, line = lines < 0 ? highest : lowest; left >= 0; --left, line += onwards) {
    const float travelled = static_cast<float>(line) - from.across;
    const float along = from.along + travelled * along_per_line;
    const int edge = static_cast<int>(along);
    const int index = std::clamp(line * line_stride + edge * along_stride, 0, last_edge);
    const float before = terrain.heights[index];
    const float after = terrain.heights[index + along_stride];
    const float ground = before + (after - before) * (along - static_cast<float>(edge));
    // The slack lets in a line that is nearly parallel to the segment, and crossed far past the stretch.
    if (from.y + travelled * y_per_line < ground) return std::min(travelled / lines, stretch.last);
  }
  return HUGE_VALF;
}

/// The same for all three families, and a segment whose x and z count cells. Between crossings the ground is
/// flat, so a segment that is above it at all of them and at its ends is above it throughout.
float first_low_crossing(const Terrain& terrain, Vec3 a, Vec3 b, Stretch stretch) {
  const int row = terrain.columns + 1;
  return std::min(
      {first_low_crossing(terrain, {a.x, a.z, a.y}, {b.x, b.z, b.y}, stretch, 1, row),
       first_low_crossing(terrain, {a.z, a.x, a.y}, {b.z, b.x, b.y}, stretch, row, 1),
       first_low_crossing(terrain, {a.x - a.z, a.z, a.y}, {b.x - b.z, b.z, b.y}, stretch, 1, row + 1)});
}

/// With x and z in cells, and a hair inside the border, so that every crossing lies on a real edge.
inline Vec3 in_cells(const Terrain& terrain, Vec3 point) {
  constexpr float hair = 1.F / 512;
  return {std::clamp(point.x / terrain.cell_size, hair, static_cast<float>(terrain.columns) - hair), point.y,
          std::clamp(point.z / terrain.cell_size, hair, static_cast<float>(terrain.rows) - hair)};
}

float clearance(const Terrain& terrain, Vec3 point) { return point.y - terrain.height_at(on_ground(point)); }

}  // namespace

bool GroundRays::clear(Vec3 from, Vec3 to) const {
  if (!terrain_.contains(on_ground(from)) || !terrain_.contains(on_ground(to))) {
    const std::optional<Stretch> stretch = over_map(terrain_, from, to);
    if (!stretch) return true;
    const Vec3 span = to - from;
    to = from + span * stretch->last;
    from += span * stretch->first;
  }
  const Vec3 a = in_cells(terrain_, from);
  const Vec3 b = in_cells(terrain_, to);
  // Only a stretch that is low can hold an end that is below the ground.
  return !slabs_.any_low_stretch(a, b, [&](Stretch stretch, bool buried) {
    return buried || first_low_crossing(terrain_, a, b, stretch) < HUGE_VALF ||
           (stretch.first == 0 && clearance(terrain_, from) < 0) ||
           (stretch.last == 1 && clearance(terrain_, to) < 0);
  });
}

std::optional<float> GroundRays::surely_clear_share(Vec3 from, Vec3 to) const {
  // Far more than the rounding by which crossings and `entry` can differ, in height and along the way.
  constexpr float margin = 0.05F;
  const Vec3 a = raised(in_cells(terrain_, from), -margin);
  const Vec3 b = raised(in_cells(terrain_, to), -margin);
  std::optional<float> share;
  slabs_.any_low_stretch(a, b, [&](Stretch stretch, bool /*buried*/) {
    const float crossing = first_low_crossing(terrain_, a, b, stretch);
    share = std::min(crossing, 1.F) - margin / std::max(ground_distance(a, b), margin);
    return crossing < HUGE_VALF;
  });
  return share;
}

std::optional<float> GroundRays::entry(Vec3 from, Vec3 to, float limit) const {
  const std::optional<Stretch> stretch = over_map(terrain_, from, to);
  if (!stretch) return std::nullopt;
  const Vec3 start = from + (to - from) * stretch->first;
  const Vec3 span = (to - from) * (stretch->last - stretch->first);

  if (limit < stretch->first) return std::nullopt;
  const float wanted =
      limit < stretch->last ? (limit - stretch->first) / (stretch->last - stretch->first) : 1;
  const std::optional<float> of_wanted = surely_clear_share(start, start + span * wanted);
  if (!of_wanted) return std::nullopt;
  if (clearance(terrain_, start) < 0) return stretch->first;
  const float clear_share = wanted * *of_wanted;

  // Visits the crossings of all three families of lines in order.
  struct Family {
    double next = std::numeric_limits<double>::infinity();
    double step = 0;
  };
  const auto family = [&](double position, double travel) {
    position /= terrain_.cell_size;
    travel /= terrain_.cell_size;
    if (travel == 0) return Family{};
    const double line = travel > 0 ? std::floor(position) + 1 : std::ceil(position) - 1;
    return Family{(line - position) / travel, 1 / std::abs(travel)};
  };
  std::array families{family(start.x, span.x), family(start.z, span.z),
                      family(start.x - start.z, span.x - span.z)};
  // Step by step, so that the later crossings do not depend on how many were passed over.
  float share = 0;
  for (Family& passed : families) {
    for (; passed.next < clear_share; passed.next += passed.step)
      share = std::max(share, static_cast<float>(passed.next));
  }
  float height = clearance(terrain_, start + span * share);
  while (share < 1 && share <= wanted) {
    Family& nearest = *std::ranges::min_element(families, {}, &Family::next);
    const auto next = static_cast<float>(std::min(nearest.next, 1.0));
    const float next_height = clearance(terrain_, start + span * next);
    if (next_height < 0) {
      share += (next - share) * height / (height - next_height);
      return stretch->first + share * (stretch->last - stretch->first);
    }
    nearest.next += nearest.step;
    share = next;
    height = next_height;
  }
  return std::nullopt;
}

}  // namespace holmgang
