#include "app/free_drive.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "rules/movement.hpp"

namespace holmgang::tanks::app {
namespace {

constexpr int patch_radius = 16;
/// How far from its middle the tank may be before the patch moves.
constexpr float patch_slack = 4;

/// Dry vertices within a kilometre, nearest first.
std::vector<std::array<std::int64_t, 2>> dry_places_near(const Landscape& landscape, std::int64_t x,
                                                         std::int64_t z) {
  constexpr int step = 32;
  constexpr int half = 32;
  constexpr int side = 2 * half + 1;
  const Lattice lattice{(x / step - half) * step, (z / step - half) * step, side, side, step};
  const std::vector<float> levels = landscape.levels(lattice);
  std::vector<std::array<std::int64_t, 2>> places;
  for (int vertex = 0; vertex < side * side; ++vertex) {
    if (landscape.contours().rise(levels[vertex]) > 0)
      places.push_back({lattice.x + vertex % side * step, lattice.z + vertex / side * step});
  }
  std::ranges::sort(places, {}, [&](const auto& place) {
    return std::pair((place[0] - x) * (place[0] - x) + (place[1] - z) * (place[1] - z), place);
  });
  return places;
}

}  // namespace

DriveStart DriveStart::with_a_view(const Landscape& landscape) {
  const Lattice around{-160, -160, 11, 11, 32};
  const std::vector<float> levels = landscape.levels(around);
  const auto place_of = [&](auto level) {
    const auto vertex = static_cast<int>(level - levels.begin());
    return Vec2(around.x + vertex % around.columns * around.step,
                around.z + vertex / around.columns * around.step);
  };
  const Vec2 top = place_of(std::ranges::max_element(levels));
  return {static_cast<std::int64_t>(top.x), static_cast<std::int64_t>(top.y),
          bearing_of(place_of(std::ranges::min_element(levels)) - top)};
}

FreeDrive::FreeDrive(Model model, Landscape landscape, DriveStart start)
    : handling_{sheet_of(model).speed, Rules{}.turn_rate},
      landscape_(std::move(landscape)),
      place_(patch_radius),
      motion_{start.facing} {
  constexpr std::size_t most_tries = 300;
  const auto places = dry_places_near(landscape_, start.x, start.z);
  for (std::size_t i = 0; i < std::min(places.size(), most_tries); ++i) {
    centre_patch_on(places[i][0], places[i][1]);
    if (has_room()) return;
  }
  centre_patch_on(start.x, start.z);
}

bool FreeDrive::has_room() const {
  constexpr int room = 8;
  for (int row = patch_radius - room; row < patch_radius + room; ++row) {
    for (int column = patch_radius - room; column < patch_radius + room; ++column) {
      if (!ground_.walkable(ground_.cell(column, row))) return false;
    }
  }
  return true;
}

void FreeDrive::centre_patch_on(std::int64_t x, std::int64_t z) {
  patch_ = {x - patch_radius, z - patch_radius, 2 * patch_radius + 1, 2 * patch_radius + 1};
  ground_ = landscape_.terrain(patch_);
}

void FreeDrive::tick(Controls controls) {
  const Driven driven = drive(motion_, controls, handling_, heights_around(ground_, place_));
  motion_ = driven.motion;
  place_ += driven.step;
  travelled_ += glm::length(driven.step);
  ++ticks_;
  const Vec2 off_centre = place_ - Vec2(patch_radius);
  if (glm::length(off_centre) < patch_slack) return;
  const Vec2 shift = glm::round(off_centre);
  place_ -= shift;
  centre_patch_on(patch_.x + patch_radius + static_cast<int>(shift.x),
                  patch_.z + patch_radius + static_cast<int>(shift.y));
}

Value FreeDrive::message() const {
  // Tracks span the small bumps.
  const auto slope_towards = [&](float bearing) {
    constexpr float half_span = 2;
    const Vec2 half = heading(bearing) * half_span;
    return atan2_degrees(ground_.height_at(place_ + half) - ground_.height_at(place_ - half), 2 * half_span);
  };
  return Value::Object{{"type", "ride"},
                       {"tick", ticks_},
                       {"x", x()},
                       {"y", ground_.height_at(place_)},
                       {"z", z()},
                       {"facing", motion_.facing},
                       {"pitch", slope_towards(motion_.facing)},
                       {"roll", slope_towards(motion_.facing + 90)},
                       {"afloat", ground_.water[ground_.cell_at(place_)] != Water::none},
                       {"speed", motion_.speed},
                       {"travelled", travelled_}};
}

}  // namespace holmgang::tanks::app
