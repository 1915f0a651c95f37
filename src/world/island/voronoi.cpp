#include "world/island/voronoi.hpp"

#include <algorithm>
#include <boost/polygon/point_data.hpp>
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>
#include <glm/common.hpp>
#include <set>

namespace holmgang {
namespace {

/// Boost.Polygon takes whole numbers, which is what makes it exact.
constexpr float units_per_metre = 256;

using Diagram = boost::polygon::voronoi_diagram<double>;

void construct(const std::vector<Vec2>& centres, float size, Diagram& diagram) {
  boost::polygon::default_voronoi_builder builder;
  std::set<std::pair<int, int>> taken;
  const auto insert = [&](Vec2 point) {
    std::pair site(static_cast<int>(point.x * units_per_metre), static_cast<int>(point.y * units_per_metre));
    while (!taken.insert(site).second) ++site.first;
    builder.insert_point(site.first, site.second);
  };
  for (const Vec2 centre : centres) insert(centre);
  // Four distant sites close every real cell.
  for (const Vec2 guard : {Vec2(-2, -2), Vec2(3, -2), Vec2(-2, 3), Vec2(3, 3)}) insert(guard * size);
  builder.construct(&diagram);
}

Voronoi graph_of(const std::vector<Vec2>& centres, float size) {
  Diagram diagram;
  construct(centres, size, diagram);
  const auto index_of = [&](const Diagram::vertex_type* vertex) {
    return static_cast<int>(vertex - diagram.vertices().data());
  };
  const auto position_of = [](const Diagram::vertex_type& vertex) {
    return Vec2(vertex.x(), vertex.y()) / units_per_metre;
  };

  Voronoi graph;
  graph.cells.resize(centres.size());
  for (const Diagram::vertex_type& vertex : diagram.vertices()) {
    graph.corners.push_back({.position = glm::clamp(position_of(vertex), 0.F, size)});
  }
  for (const Diagram::cell_type& source : diagram.cells()) {
    if (source.source_index() >= centres.size()) continue;
    const auto index = static_cast<int>(source.source_index());
    Voronoi::Cell& cell = graph.cells[index];
    cell.centre = centres[index];
    const Diagram::edge_type* edge = source.incident_edge();
    do {
      Voronoi::Corner& corner = graph.corners[index_of(edge->vertex0())];
      cell.corners.push_back(index_of(edge->vertex0()));
      cell.on_border = cell.on_border || corner.position != position_of(*edge->vertex0());
      corner.cells.push_back(index);
      corner.neighbours.push_back(index_of(edge->vertex1()));
      const std::size_t beyond = edge->twin()->cell()->source_index();
      if (beyond < centres.size()) cell.neighbours.push_back(static_cast<int>(beyond));
      edge = edge->next();
    } while (edge != source.incident_edge());
  }
  return graph;
}

Vec2 centroid(const Voronoi& graph, const Voronoi::Cell& cell) {
  Vec2 moment{};
  float area = 0;
  Vec2 last = graph.corners[cell.corners.back()].position - cell.centre;
  for (const int corner : cell.corners) {
    const Vec2 next = graph.corners[corner].position - cell.centre;
    moment += (last + next) * cross(last, next);
    area += cross(last, next);
    last = next;
  }
  return area > 0.01F ? cell.centre + moment / (3 * area) : cell.centre;
}

}  // namespace

Voronoi Voronoi::relaxed(float size, int cell_count, Random& random) {
  std::vector<Vec2> centres(cell_count);
  for (Vec2& centre : centres) {
    centre.x = random.uniform(0, size);
    centre.y = random.uniform(0, size);
  }
  Voronoi graph = graph_of(centres, size);
  for (int round = 0; round < 2; ++round) {
    std::ranges::transform(graph.cells, centres.begin(),
                           [&](const Cell& cell) { return glm::clamp(centroid(graph, cell), 0.F, size); });
    graph = graph_of(centres, size);
  }
  return graph;
}

int Voronoi::cell_at(Vec2 point, int start) const {
  int nearest = start;
  float least = length_squared(cells[start].centre - point);
  for (int from = -1; from != nearest;) {
    from = nearest;
    for (const int neighbour : cells[from].neighbours) {
      const float squared = length_squared(cells[neighbour].centre - point);
      if (squared < least) {
        least = squared;
        nearest = neighbour;
      }
    }
  }
  return nearest;
}

}  // namespace holmgang
