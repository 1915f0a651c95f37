#include "world/rays/ground_rays.hpp"

#include <array>
#include <limits>

namespace holmgang {
namespace {

struct Stretch {
  float first = 0, last = 1;
};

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

bool above_lines(const Heights& heights, const RayKernels& kernels, OnLines from, OnLines to, int line_stride,
                 int along_stride) {
  const int first = floor_of(std::min(from.across, to.across)) + 1;
  const int last = floor_of(std::max(from.across, to.across));
  if (first > last) return true;
  const float lines = to.across - from.across;
  return kernels.above_ground(heights, {.first_line = first,
                                        .last_line = last,
                                        .start_line = from.across,
                                        .start_along = from.along,
                                        .along_per_line = (to.along - from.along) / lines,
                                        .start_y = from.y,
                                        .y_per_line = (to.y - from.y) / lines,
                                        .line_stride = line_stride,
                                        .along_stride = along_stride});
}

/// In cell units, and a hair inside the border, so that every crossing lies on a real edge.
Vec2 in_cells(const Terrain& terrain, Vec3 point) {
  constexpr float hair = 1.F / 512;
  return {std::clamp(point.x / terrain.cell_size, hair, static_cast<float>(terrain.columns) - hair),
          std::clamp(point.z / terrain.cell_size, hair, static_cast<float>(terrain.rows) - hair)};
}

float clearance(const Terrain& terrain, Vec3 point) { return point.y - terrain.height_at(on_ground(point)); }

}  // namespace

GroundRays::GroundRays(const Terrain& terrain, const RayKernels& kernels)
    : terrain_(terrain), kernels_(kernels) {
  const auto around = [](int cell, int cells) {
    return std::pair(std::max(cell - Survey::reach, 0), std::min(cell + 1 + Survey::reach, cells));
  };
  std::vector<float> highest_in_column(terrain.columns + 1);
  ceilings_.reserve(terrain.water.size());
  for (int row = 0; row < terrain.rows; ++row) {
    std::ranges::fill(highest_in_column, std::numeric_limits<float>::lowest());
    for (auto [near, last] = around(row, terrain.rows); near <= last; ++near) {
      for (int column = 0; column <= terrain.columns; ++column) {
        highest_in_column[column] =
            std::max(highest_in_column[column], terrain.heights[terrain.vertex(column, near)]);
      }
    }
    for (int column = 0; column < terrain.columns; ++column) {
      const auto [first, last] = around(column, terrain.columns);
      ceilings_.push_back(
          *std::max_element(highest_in_column.begin() + first, highest_in_column.begin() + last + 1) + 0.01F);
    }
  }
}

bool GroundRays::clear(Vec3 from, Vec3 to) const {
  if (!terrain_.contains(on_ground(from)) || !terrain_.contains(on_ground(to))) {
    const std::optional<Stretch> stretch = over_map(terrain_, from, to);
    if (!stretch) return true;
    const Vec3 span = to - from;
    to = from + span * stretch->last;
    from += span * stretch->first;
  }
  const Vec2 a = in_cells(terrain_, from);
  const Vec2 b = in_cells(terrain_, to);

  const auto samples = static_cast<float>(
      static_cast<int>(std::max(std::abs(b.x - a.x), std::abs(b.y - a.y)) / (2 * Survey::reach - 0.1F)) + 1);
  const Vec3 step = (at_height(b, to.y) - at_height(a, from.y)) / samples;
  const Vec3 first = raised(at_height(a, from.y) + step / 2.F, -std::abs(step.y) / 2);
  if (kernels_.above_ceilings({ceilings_.data(), terrain_.columns, static_cast<int>(samples), first, step}))
    return true;

  const Heights heights{terrain_.heights.data(), static_cast<int>(terrain_.heights.size()) - 1};
  const int row = terrain_.columns + 1;
  return above_lines(heights, kernels_, {a.x, a.y, from.y}, {b.x, b.y, to.y}, 1, row) &&
         above_lines(heights, kernels_, {a.y, a.x, from.y}, {b.y, b.x, to.y}, row, 1) &&
         above_lines(heights, kernels_, {a.x - a.y, a.y, from.y}, {b.x - b.y, b.y, to.y}, 1, row + 1) &&
         clearance(terrain_, from) >= 0 && clearance(terrain_, to) >= 0;
}

float GroundRays::surely_clear_share(Vec3 start, Vec3 span) const {
  // Far more than the rounding by which `clear` and `entry` can differ.
  constexpr float margin = 0.1F;
  constexpr float cells_worth_halving = 4;
  start.y -= margin;
  if (clear(start, start + span)) return 1;
  const float cells = glm::length(on_ground(span)) / terrain_.cell_size;
  float share = 0;
  for (float piece = 1; piece * cells > cells_worth_halving;) {
    piece /= 2;
    if (clear(start + span * share, start + span * (share + piece))) share += piece;
  }
  return share;
}

std::optional<float> GroundRays::entry(Vec3 from, Vec3 to, float limit) const {
  const std::optional<Stretch> stretch = over_map(terrain_, from, to);
  if (!stretch) return std::nullopt;
  const Vec3 start = from + (to - from) * stretch->first;
  const Vec3 span = (to - from) * (stretch->last - stretch->first);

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

  if (clearance(terrain_, start) < 0) return stretch->first;
  if (limit < stretch->first) return std::nullopt;
  const float wanted =
      limit < stretch->last ? (limit - stretch->first) / (stretch->last - stretch->first) : 1;
  const float clear_share = wanted * surely_clear_share(start, span * wanted);
  if (clear_share == wanted && wanted > 0) return std::nullopt;
  // Step by step, so that the later crossings do not depend on how many were passed over.
  float share = 0;
  for (Family& passed : families) {
    for (; passed.next < clear_share; passed.next += passed.step)
      share = std::max(share, static_cast<float>(passed.next));
  }
  float height = clearance(terrain_, start + span * share);
  while (share < 1) {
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
