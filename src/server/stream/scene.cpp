#include "server/stream/scene.hpp"

#include <algorithm>
#include <numeric>

#include "holmgang/world/grid.hpp"
#include "server/stream/encodings.hpp"
#include "world/colours.hpp"

namespace holmgang::server {
namespace {

void append_point(std::vector<float>& numbers, Vec3 point) {
  numbers.insert(numbers.end(), {point.x, point.y, point.z});
}

Value shape_value(const ObjectShapes::Shape& shape) {
  std::vector<float> corners;
  for (const std::array<int, 3>& triangle : shape.mesh.triangles) {
    for (const int vertex : triangle) append_point(corners, shape.mesh.vertices[vertex]);
  }
  return Value::Object{{"name", shape.name}, {"triangles", base64(corners)}};
}

Value layer_value(const std::string& name, const std::vector<float>& values) {
  return Value::Object{{"name", name}, {"values", base64(values)}};
}

Value biome_layer(const Terrain& terrain) {
  std::vector<float> values;
  values.reserve(terrain.biomes.size());
  for (const Biome biome : terrain.biomes) values.push_back(static_cast<float>(biome));
  Value::List legend;
  for (const char* name : names_of(Biome{}))
    legend.emplace_back(
        Value::Object{{"name", name}, {"colour", ground_colour(static_cast<Biome>(legend.size()))}});
  Value layer = layer_value("biome", values);
  layer.set("legend", legend);
  return layer;
}

}  // namespace

Scene::Scene(SharedMap map) : map_(std::move(map)) {
  for (const Object& object : map_->objects()) parts_.push_back(shapes_.parts_of(object));
}

Value Scene::without_objects() const {
  const Terrain& terrain = map_->terrain();
  std::string colours;
  for (const Vec3 colour : cell_colours(terrain)) {
    for (const float channel : {colour.r, colour.g, colour.b})
      colours += static_cast<char>(std::lround(channel));
  }
  Value::List shapes;
  for (const ObjectShapes::Shape& shape : shapes_.shapes()) shapes.push_back(shape_value(shape));
  const std::string_view water(reinterpret_cast<const char*>(terrain.water.data()), terrain.water.size());
  return Value::Object{{"columns", terrain.columns},
                       {"rows", terrain.rows},
                       {"cell_size", terrain.cell_size},
                       {"heights", base64(terrain.heights)},
                       {"colours", base64(colours)},
                       {"water", base64(water)},
                       {"shapes", shapes},
                       {"parts", ""}};
}

Value Scene::whole() const {
  std::vector<int> all(parts_.size());
  std::iota(all.begin(), all.end(), 0);
  Value scene = without_objects();
  scene.set("parts", parts_of(all));
  return scene;
}

std::string Scene::parts_of(const std::vector<int>& objects) const {
  std::vector<float> numbers;
  for (const int object : objects) {
    for (const ObjectShapes::Part& part : parts_.at(object)) {
      append_point(numbers, Vec3(object, part.shape, part.colour & 0xffffffU));
      for (const Vec3 column : part.transform) append_point(numbers, column);
    }
  }
  return base64(numbers);
}

Value layers_of(const Draft& draft) {
  const Terrain& terrain = draft.map->terrain();
  Value::List layers;
  for (const Layer& layer : draft.layers) {
    if (layer.values.size() == terrain.biomes.size()) layers.push_back(layer_value(layer.name, layer.values));
  }
  layers.push_back(biome_layer(terrain));
  const std::vector<bool> walkable = draft.map->walkable_cells();
  layers.push_back(layer_value("walkable", {walkable.begin(), walkable.end()}));
  if (std::ranges::find(draft.layers, "elevation", &Layer::name) == draft.layers.end()) {
    const Grid grid = Grid::of(terrain);
    std::vector<float> heights(grid.count());
    grid.for_cells({0, 0}, terrain.size(), [&](int column, int row) {
      heights[grid.index(column, row)] = terrain.height_at(grid.centre(column, row));
    });
    layers.push_back(layer_value("elevation", heights));
  }
  return layers;
}

}  // namespace holmgang::server
