#include "rules/tower.hpp"

#include <glm/common.hpp>

#include "holmgang/core/toml.hpp"
#include "package.hpp"

namespace holmgang::steal_tower {
namespace {

constexpr float log_thickness = 0.4F;
constexpr float post_height = 2.2F;

float layer_height(const Storey& storey) {
  if (storey.shape == Shape::posts) return post_height;
  return storey.shape == Shape::spire ? 0.8F * storey.width : log_thickness;
}

/// In a layer that starts at height 0 and is not turned.
Beam beam_of(const Storey& storey, int index) {
  const float radius = storey.width / 2;
  const auto corner = [&](int i) {
    return heading(360.F * static_cast<float>(i) / static_cast<float>(storey.logs)) * radius;
  };
  if (storey.shape == Shape::posts)
    return {at_height(corner(index), 0), at_height(corner(index), post_height)};
  if (storey.shape == Shape::spire) return {at_height(corner(index), 0), {0, layer_height(storey), 0}};
  constexpr float middle = log_thickness / 2;
  if (storey.shape == Shape::ring && storey.logs > 2)
    return {at_height(corner(index), middle), at_height(corner(index + 1), middle)};
  const float share =
      storey.logs == 1 ? 0.5F : static_cast<float>(index) / static_cast<float>(storey.logs - 1);
  const float z = glm::mix(-0.8F, 0.8F, share) * radius;
  return {{-radius, middle, z}, {radius, middle, z}};
}

}  // namespace

std::vector<Beam> beams_of(const std::vector<Storey>& tower) {
  std::vector<Beam> beams;
  float height = 0;
  float angle = 0;
  const auto placed = [&](Vec3 point) {
    return at_height(rotated(on_ground(point), angle), height + point.y);
  };
  for (const Storey& storey : tower) {
    for (int layer = 0; layer < storey.layers; ++layer) {
      angle = wrap_degrees(angle + storey.twist);
      for (int index = 0; index < storey.logs; ++index) {
        const Beam beam = beam_of(storey, index);
        beams.push_back({placed(beam.from), placed(beam.to)});
      }
      height += layer_height(storey);
    }
  }
  return beams;
}

Settings level_settings(int level) {
  const EmbeddedFile file = files_below(package_files(), "data/levels/").at(level - 1);
  return parse_toml_settings(file.text, std::string(file.path));
}

}  // namespace holmgang::steal_tower
