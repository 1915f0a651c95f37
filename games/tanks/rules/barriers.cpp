#include "rules/barriers.hpp"

#include "holmgang/tanks/rules.hpp"

namespace holmgang::tanks {

Barriers::Barriers(const Map& map)
    : size_(map.terrain().size()), buckets_(Grid::over(size_, 4)), nearby_(buckets_.count()) {
  const auto add = [&](const Footprint& footprint) {
    buckets_.for_cells_near(footprint, tank_radius, [&](int column, int row) {
      nearby_[buckets_.index(column, row)].push_back(footprint);
    });
  };
  for (const Object& object : map.objects()) add(object.footprint());

  const Terrain& terrain = map.terrain();
  std::vector<bool> walkable(terrain.water.size());
  for (int row = 0; row < terrain.rows; ++row) {
    for (int column = 0; column < terrain.columns; ++column) {
      const int cell = terrain.cell(column, row);
      walkable[cell] = terrain.walkable(cell);
      const Vec2 corner = Vec2(column, row) * terrain.cell_size;
      if (column > 0 && walkable[cell] != walkable[cell - 1])
        add({corner, corner + Vec2(0, terrain.cell_size)});
      if (row > 0 && walkable[cell] != walkable[cell - terrain.columns])
        add({corner, corner + Vec2(terrain.cell_size, 0)});
    }
  }
}

std::optional<Vec2> Barriers::settle(Vec2 point) const {
  constexpr int most_pushes = 4;
  constexpr float slack = 0.005F;
  for (int push = 0; push <= most_pushes; ++push) {
    point = glm::clamp(point, Vec2(tank_radius), size_ - tank_radius);
    float deepest = slack;
    Vec2 way_out{};
    for (const Footprint& footprint : nearby_[buckets_.index_at(point)]) {
      const Vec2 away = point - nearest_on_segment(point, footprint.from, footprint.to);
      const float distance = glm::length(away);
      const float depth = footprint.radius + tank_radius - distance;
      if (depth <= deepest) continue;
      if (distance == 0) return std::nullopt;
      deepest = depth;
      way_out = away / distance;
    }
    if (deepest == slack) return point;
    point += way_out * deepest;
  }
  return std::nullopt;
}

}  // namespace holmgang::tanks
