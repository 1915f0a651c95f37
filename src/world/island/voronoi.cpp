#include "world/island/voronoi.hpp"

#include <algorithm>
#include <boost/polygon/point_data.hpp>
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>
#include <glm/common.hpp>
#include <unordered_set>

namespace holmgang {
namespace {

/// Boost.Polygon takes whole numbers, which is what makes it exact.
constexpr float units_per_metre = 256;

using Diagram = boost::polygon::voronoi_diagram<double>;

void construct(const std::vector<Vec2>& centres, float size, Diagram& diagram) {
  boost::polygon::default_voronoi_builder builder;
  std::unordered_set<std::int64_t> taken(2 * centres.size());
  const auto insert = [&](Vec2 point) {
    glm::ivec2 site(point * units_per_metre);
    while (!taken.insert(site.x * (std::int64_t{1} << 32U) + site.y).second) ++site.x;
    builder.insert_point(site.x, site.y);
  };
  for (const Vec2 centre : centres) insert(centre);
  // Four distant sites close every real cell.
  for (const Vec2 guard : {Vec2(-2, -2), Vec2(3, -2), Vec2(-2, 3), Vec2(3, 3)}) insert(guard * size);
  builder.construct(&diagram);
}

Vec2 position_of(const Diagram::vertex_type& vertex) {
  return Vec2(vertex.x(), vertex.y()) / units_per_metre;
}

Voronoi graph_of(const std::vector<Vec2>& centres, float size) {
  Diagram diagram;
  construct(centres, size, diagram);
  const auto index_of = [&](const Diagram::vertex_type* vertex) {
    return static_cast<int>(vertex - diagram.vertices().data());
  };

  Voronoi graph;
  graph.cells.resize(centres.size());
  graph.corners.reserve(diagram.num_vertices());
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

Vec2 centroid(const Diagram::cell_type& cell, Vec2 centre, float size) {
  const auto start_of = [&](const Diagram::edge_type* edge) {
    return glm::clamp(position_of(*edge->vertex0()), 0.F, size) - centre;
  };
  Vec2 moment{};
  float area = 0;
  const Diagram::edge_type* edge = cell.incident_edge();
  Vec2 last = start_of(edge->prev());
  do {
    const Vec2 next = start_of(edge);
    moment += (last + next) * cross(last, next);
    area += cross(last, next);
    last = next;
    edge = edge->next();
  } while (edge != cell.incident_edge());
  return area > 0.01F ? centre + moment / (3 * area) : centre;
}

/// One round of Lloyd's relaxation.
void move_to_centroids(std::vector<Vec2>& centres, float size) {
  Diagram diagram;
  construct(centres, size, diagram);
  for (const Diagram::cell_type& cell : diagram.cells()) {
    if (cell.source_index() >= centres.size()) continue;
    Vec2& centre = centres[cell.source_index()];
    centre = glm::clamp(centroid(cell, centre, size), 0.F, size);
  }
}

}  // namespace

Voronoi Voronoi::relaxed(float size, int cell_count, Random& random) {
  std::vector<Vec2> centres(cell_count);
  for (Vec2& centre : centres) {
    centre.x = random.uniform(0, size);
    centre.y = random.uniform(0, size);
  }
  for (int round = 0; round < 2; ++round) move_to_centroids(centres, size);
  return graph_of(centres, size);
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
