#include "world/object_shapes.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <glm/common.hpp>

#include "holmgang/built_ins.hpp"
#include "world/map_model.hpp"

namespace holmgang {
namespace {

TEST(ObjectShapes, AFewShapesFollowEveryObjectsOwnMesh) {
  for (const char* generator : {"island", "field"}) {
    const SharedMap map = built_ins().generator(generator).generate({{"size", "150"}}, 1);
    ObjectShapes shapes;
    for (const Object& object : map->objects()) {
      Box drawn{Vec3(1e9), Vec3(-1e9)};
      for (const ObjectShapes::Part& part : shapes.parts_of(object)) {
        const auto& [x, y, z, origin] = part.transform;
        EXPECT_GT(glm::dot(glm::cross(x, y), z), 0) << "a mirrored part would be drawn inside out";
        for (const Vec3 vertex : shapes.shapes()[part.shape].mesh.vertices) {
          const Vec3 point = origin + x * vertex.x + y * vertex.y + z * vertex.z;
          drawn = {glm::min(drawn.low, point), glm::max(drawn.high, point)};
        }
      }
      Box bounds{Vec3(1e9), Vec3(-1e9)};
      for (const Vec3 vertex : object_mesh(object).vertices)
        bounds = {glm::min(bounds.low, vertex), glm::max(bounds.high, vertex)};
      const float size = glm::distance(bounds.low, bounds.high);
      EXPECT_LT(glm::distance(drawn.low, bounds.low), 0.1F * size) << name_of(object.kind);
      EXPECT_LT(glm::distance(drawn.high, bounds.high), 0.1F * size) << name_of(object.kind);
    }
    EXPECT_GT(shapes.shapes().size(), 0U);
    EXPECT_LT(shapes.shapes().size(), 25U);
  }
}

TEST(MapModel, IsBinaryGltfWithTheTerrainsOwnTriangles) {
  Terrain terrain = Terrain::flat(4, 3, 2);
  terrain.heights[5] = 1.5F;
  const std::string file =
      map_model(Map(terrain, {{.kind = ObjectKind::bush, .position = {4, 0, 4}, .crown = {1, 1, 1}}}));
  std::array<std::uint32_t, 5> header{};
  std::memcpy(header.data(), file.data(), sizeof header);
  EXPECT_TRUE(file.starts_with("glTF"));
  EXPECT_EQ(header[2], file.size());

  const Value model = parse_json(file.substr(sizeof header, header[3]));
  ASSERT_EQ(model["meshes"].list().size(), 2U);
  EXPECT_EQ(model["accessors"].list()[0]["count"].number(), 4 * 3 * 2 * 3);
  EXPECT_EQ(to_json(model["accessors"].list()[2]["max"]), "[8,1.5,6]");
}

}  // namespace
}  // namespace holmgang
