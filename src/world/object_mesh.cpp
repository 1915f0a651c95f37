#include "world/object_mesh.hpp"

#include "holmgang/core/archive.hpp"
#include "holmgang/core/random.hpp"

namespace holmgang {
namespace {

constexpr int crown_rings = 7;

struct Ring {
  float along = 0;
  float radius = 0;
  float raggedness = 0;  ///< How far each vertex may stray along the axis.
};

/// Joins the rings, and closes each end with a fan to the axis at `start` and `end`.
struct Lathe {
  Vec3 base{}, axis{};
  float start = 0, end = 0;
  std::vector<Ring> rings;
  Colour colour = 0;

  void add_to(Mesh& mesh, int sides, float twist, Random& random) const {
    const Vec3 side =
        glm::normalize(glm::cross(axis, axis.y * axis.y > 0.9F ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    const Vec3 other_side = glm::cross(axis, side);
    const int bottom = static_cast<int>(mesh.vertices.size());
    mesh.vertices.push_back(base + axis * start);
    mesh.vertices.push_back(base + axis * end);
    for (const Ring& ring : rings) {
      for (int i = 0; i < sides; ++i) {
        const Vec2 out =
            heading(twist + 360.F * static_cast<float>(i) / static_cast<float>(sides)) * ring.radius;
        const float along = ring.along + random.uniform(-ring.raggedness, ring.raggedness);
        mesh.vertices.push_back(base + axis * along + side * out.x + other_side * out.y);
      }
    }
    mesh.colours.resize(mesh.vertices.size(), colour);

    const int last = static_cast<int>(rings.size()) - 1;
    const auto at = [&](int ring, int i) { return bottom + 2 + ring * sides + i % sides; };
    for (int i = 0; i < sides; ++i) {
      mesh.triangles.push_back({bottom, at(0, i + 1), at(0, i)});
      mesh.triangles.push_back({bottom + 1, at(last, i), at(last, i + 1)});
      for (int ring = 0; ring < last; ++ring) {
        mesh.triangles.push_back({at(ring, i), at(ring, i + 1), at(ring + 1, i + 1)});
        mesh.triangles.push_back({at(ring, i), at(ring + 1, i + 1), at(ring + 1, i)});
      }
    }
  }
};

Lathe crown_lathe(const Crown& crown, Vec3 base, Colour colour) {
  Lathe lathe{base, {0, 1, 0}, 0, crown.height, {}, colour};
  for (int ring = 1; ring <= crown_rings; ++ring) {
    const Vec2 outline = crown.outline(static_cast<float>(ring) / (crown_rings + 1));
    lathe.rings.push_back({outline.y, outline.x});
  }
  return lathe;
}

Mesh upright_mesh(const Lathe& lathe, int sides) {
  Mesh mesh;
  Random random(1);
  lathe.add_to(mesh, sides, 0, random);
  return mesh;
}

}  // namespace

Mesh block_mesh(const Block& block, Colour colour) {
  Mesh mesh;
  for (const float y : {-1.F, 1.F}) {
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1)})
      mesh.vertices.push_back(block.point_at(at_height(corner, y)));
  }
  mesh.colours.resize(mesh.vertices.size(), colour);
  mesh.triangles = {{0, 2, 1}, {0, 3, 2}, {4, 5, 6}, {4, 6, 7}};
  for (int i = 0; i < 4; ++i) {
    const int next = (i + 1) % 4;
    mesh.triangles.push_back({i, next, next + 4});
    mesh.triangles.push_back({i, next + 4, i + 4});
  }
  return mesh;
}

Mesh trunk_mesh(const Trunk& trunk, float raggedness, int sides) {
  return upright_mesh({{},
                       {0, 1, 0},
                       0,
                       trunk.length,
                       {{0, trunk.radius, raggedness}, {trunk.length, trunk.tip_radius, raggedness}}},
                      sides);
}

Mesh crown_mesh(const Crown& crown, int sides) { return upright_mesh(crown_lathe(crown, {}, 0), sides); }

Mesh object_mesh(const Object& object, int sides) {
  if (const std::optional<Block> wall = object.block()) return block_mesh(*wall, object.colour);
  Mesh mesh;
  Random random(hash_of(ref_to(object)));
  if (object.has_trunk()) {
    const Solid solid = object.trunk_solid();
    const bool is_log = object.kind == ObjectKind::log;
    const float ragged = is_log ? 0.12F : 0;
    const Lathe trunk{solid.base,
                      solid.axis,
                      0,
                      solid.length,
                      {{0, object.trunk.radius, ragged}, {solid.length, object.trunk.tip_radius, ragged}},
                      is_log ? object.colour : bark_colour};
    trunk.add_to(mesh, sides, object.bearing, random);
  }
  if (object.has_crown())
    crown_lathe(object.crown, object.crown_base(), object.colour).add_to(mesh, sides, object.bearing, random);
  return mesh;
}

}  // namespace holmgang
