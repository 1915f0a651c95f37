#include "world/map_model.hpp"

#include <tiny_gltf.h>

#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <sstream>
#include <stdexcept>

#include "world/colours.hpp"
#include "world/object_mesh.hpp"

namespace holmgang {
namespace {

Mesh terrain_mesh(const Terrain& terrain) {
  const std::vector<Vec3> colours = cell_colours(terrain);
  Mesh mesh;
  for (int row = 0; row <= terrain.rows; ++row) {
    for (int column = 0; column <= terrain.columns; ++column) {
      const Vec2 point = Vec2(column, row) * terrain.cell_size;
      const glm::uvec3 colour(colours[terrain.cell_at(point)]);
      const int here = terrain.vertex(column, row);
      mesh.vertices.push_back(at_height(point, terrain.heights[here]));
      mesh.colours.push_back(colour.r << 16U | colour.g << 8U | colour.b);
      if (row == terrain.rows || column == terrain.columns) continue;
      const int below = terrain.vertex(column, row + 1);
      mesh.triangles.push_back({here, below, below + 1});
      mesh.triangles.push_back({here, below + 1, here + 1});
    }
  }
  return mesh;
}

Mesh objects_mesh(const Map& map, ObjectKind kind) {
  Mesh all;
  for (const Object& object : map.objects()) {
    if (object.kind != kind) continue;
    const Mesh one = object_mesh(object);
    const int first = static_cast<int>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), one.vertices.begin(), one.vertices.end());
    all.colours.insert(all.colours.end(), one.colours.begin(), one.colours.end());
    for (const auto& [a, b, c] : one.triangles) all.triangles.push_back({first + a, first + b, first + c});
  }
  return all;
}

/// glTF's vertex colours are linear, and ours are sRGB.
glm::u16vec4 linear_colour(Colour colour) {
  const auto channel = [](float value) {
    return 65'535 * (value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F));
  };
  const Vec3 shares = rgb(colour) / 255.F;
  return {channel(shares.r), channel(shares.g), channel(shares.b), 65'535};
}

class ModelWriter {
 public:
  ModelWriter() {
    model_.asset.generator = "Holmgang";
    model_.buffers.emplace_back();
    model_.scenes.emplace_back();
    model_.defaultScene = 0;
    model_.materials.emplace_back().pbrMetallicRoughness.metallicFactor = 0;
  }

  /// Without normals, so that viewers shade it flat.
  void add(const std::string& name, const Mesh& mesh) {
    if (mesh.triangles.empty()) return;
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = 0;
    primitive.indices = add_array(mesh.triangles, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR);

    std::vector<glm::u16vec4> colours;
    colours.reserve(mesh.colours.size());
    for (const Colour colour : mesh.colours) colours.push_back(linear_colour(colour));
    primitive.attributes["COLOR_0"] =
        add_array(colours, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4);
    model_.accessors.back().normalized = true;

    primitive.attributes["POSITION"] =
        add_array(mesh.vertices, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_VEC3);
    Box bounds{mesh.vertices.front(), mesh.vertices.front()};
    for (const Vec3 vertex : mesh.vertices)
      bounds = {glm::min(bounds.low, vertex), glm::max(bounds.high, vertex)};
    model_.accessors.back().minValues = {bounds.low.x, bounds.low.y, bounds.low.z};
    model_.accessors.back().maxValues = {bounds.high.x, bounds.high.y, bounds.high.z};

    const int index = static_cast<int>(model_.meshes.size());
    model_.meshes.emplace_back().primitives = {primitive};
    model_.nodes.emplace_back().mesh = index;
    model_.meshes.back().name = model_.nodes.back().name = name;
    model_.scenes.front().nodes.push_back(index);
  }

  std::string bytes() {
    std::ostringstream out;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, out, false, true))
      throw std::runtime_error("cannot encode the model");
    return std::move(out).str();
  }

 private:
  template <class Item>
  int add_array(const std::vector<Item>& items, int component, int type) {
    const bool is_indices = type == TINYGLTF_TYPE_SCALAR;
    std::vector<unsigned char>& data = model_.buffers.front().data;
    tinygltf::BufferView& view = model_.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = items.size() * sizeof(Item);
    view.target = is_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER;
    const auto* first = reinterpret_cast<const unsigned char*>(items.data());
    data.insert(data.end(), first, first + view.byteLength);

    tinygltf::Accessor& accessor = model_.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(model_.bufferViews.size()) - 1;
    accessor.componentType = component;
    accessor.type = type;
    accessor.count = items.size() * (is_indices ? 3 : 1);
    return accessor.bufferView;
  }

  tinygltf::Model model_;
};

}  // namespace

std::string map_model(const Map& map) {
  ModelWriter writer;
  writer.add("terrain", terrain_mesh(map.terrain()));
  for (std::size_t kind = 0; kind < names_of(ObjectKind{}).size(); ++kind)
    writer.add(names_of(ObjectKind{})[kind], objects_mesh(map, static_cast<ObjectKind>(kind)));
  return writer.bytes();
}

}  // namespace holmgang
