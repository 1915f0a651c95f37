#include "world/ray_reference.hpp"

#include "world/samples.hpp"

namespace holmgang::test {
namespace {

using glm::dvec3;

/// In metres, or in square metres for a solid's squared radius.
constexpr double hair = 1e-3;

double solid_entry(const Solid& solid, dvec3 from, dvec3 to, double growth) {
  const dvec3 axis = glm::normalize(dvec3(solid.axis));
  const dvec3 start = from - dvec3(solid.base);
  const dvec3 span = to - from;
  const double along = glm::dot(start, axis);
  const double rate = glm::dot(span, axis);
  double first = 0;
  double last = 1;
  if (rate != 0) {
    const double bottom = (-growth - along) / rate;
    const double top = (solid.length + growth - along) / rate;
    first = std::max(first, std::min(bottom, top));
    last = std::min(last, std::max(bottom, top));
  } else if (along < -growth || along > solid.length + growth) {
    return HUGE_VAL;
  }
  if (first > last) return HUGE_VAL;

  // Inside, a t^2 + b t + c is at most zero.
  const double bulge = 1. + solid.a;
  const double a = glm::dot(span, span) - bulge * rate * rate;
  const double b = 2 * glm::dot(start, span) - (2 * bulge * along + solid.b) * rate;
  const double c = glm::dot(start, start) - (bulge * along + solid.b) * along - solid.c - growth;
  if ((a * first + b) * first + c <= 0) return first;
  const double discriminant = b * b - 4 * a * c;
  if (discriminant < 0) return HUGE_VAL;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
  double entry = HUGE_VAL;
  for (const double root : {a == 0 ? HUGE_VAL : q / a, q == 0 ? HUGE_VAL : c / q}) {
    if (root >= first && root <= last) entry = std::min(entry, root);
  }
  return entry;
}

}  // namespace

/// The part of a segment that is left after clipping.
class RayReference::Stretch {
 public:
  Stretch(dvec3 from, dvec3 to) : from_(from), span_(to - from) {}

  /// False once nothing is left.
  bool clip(const HalfSpace& half, double growth) {
    const double room =
        half.bound + growth - half.x_factor * from_.x - half.y_factor * from_.y - half.z_factor * from_.z;
    const double rate = half.x_factor * span_.x + half.y_factor * span_.y + half.z_factor * span_.z;
    if (rate == 0 && room < 0) last_ = -1;
    if (rate > 0) last_ = std::min(last_, room / rate);
    if (rate < 0) first_ = std::max(first_, room / rate);
    return first_ <= last_;
  }

  double entry(const Prism& prism, double side_growth, double top_growth) const {
    Stretch rest = *this;
    if (!rest.clip(prism.top, top_growth)) return HUGE_VAL;
    for (const HalfSpace& side : prism.sides) {
      if (!rest.clip(side, side_growth)) return HUGE_VAL;
    }
    return rest.first_;
  }

  double entry(const std::vector<HalfSpace>& faces, double growth) const {
    Stretch rest = *this;
    const auto remains = [&](const HalfSpace& face) { return rest.clip(face, growth); };
    return !faces.empty() && std::ranges::all_of(faces, remains) ? rest.first_ : HUGE_VAL;
  }

 private:
  dvec3 from_, span_;
  double first_ = 0, last_ = 1;
};

RayReference::RayReference(const Map& map) {
  const Terrain& terrain = map.terrain();
  const double cell = terrain.cell_size;
  borders_ = {
      {-1, 0, 0, 0}, {0, 0, -1, 0}, {1, 0, 0, terrain.columns * cell}, {0, 0, 1, terrain.rows * cell}};
  const auto vertex = [&](int column, int row) {
    return dvec3(column * cell, terrain.heights[row * (terrain.columns + 1) + column], row * cell);
  };
  for (int row = 0; row < terrain.rows; ++row) {
    for (int column = 0; column < terrain.columns; ++column) {
      add_prism(vertex(column, row), vertex(column + 1, row + 1), vertex(column + 1, row));
      add_prism(vertex(column, row), vertex(column, row + 1), vertex(column + 1, row + 1));
    }
  }
  for (const Object& object : map.objects()) add_object(object);
}

RayReference::HalfSpace RayReference::behind(dvec3 point, dvec3 direction) {
  const dvec3 normal = glm::normalize(direction);
  return {normal.x, normal.y, normal.z, glm::dot(normal, point)};
}

void RayReference::add_object(const Object& object) {
  solids_.push_back(object.solids());
  std::vector<HalfSpace>& faces = blocks_.emplace_back();
  const std::optional<Block> block = object.block();
  if (!block) return;
  const dvec3 along = at_height(block->along, 0);
  const dvec3 up(0, 1, 0);
  const dvec3 reach = block->reach;
  for (const dvec3 to_face : {along * reach.x, up * reach.y, glm::cross(along, up) * reach.z}) {
    for (const double side : {-1., 1.})
      faces.push_back(behind(dvec3(block->centre) + to_face * side, to_face * side));
  }
}

void RayReference::add_prism(dvec3 a, dvec3 b, dvec3 c) {
  const auto side = [](dvec3 from, dvec3 to) { return behind(from, glm::cross(to - from, dvec3(0, 1, 0))); };
  prisms_.push_back({{side(a, b), side(b, c), side(c, a)}, behind(a, glm::cross(b - a, c - a))});
}

Entry RayReference::ground(Vec3 from, Vec3 to) const {
  const Stretch whole(from, to);
  Stretch on_map = whole;
  for (const HalfSpace& border : borders_) on_map.clip(border, -hair);
  Entry entry;
  for (const Prism& prism : prisms_) {
    const double earliest = whole.entry(prism, hair, hair);
    // The sides do not shrink, or a ray could slip between two triangles.
    if (earliest <= 1) entry = entry.first_with({earliest, on_map.entry(prism, 1e-9, -hair)});
  }
  return entry;
}

Entry RayReference::object(int index, Vec3 from, Vec3 to) const {
  const Stretch whole(from, to);
  Entry entry{whole.entry(blocks_.at(index), hair), whole.entry(blocks_.at(index), -hair)};
  for (const Solid& solid : solids_.at(index)) {
    const double earliest = solid_entry(solid, from, to, hair);
    if (earliest <= 1) entry = entry.first_with({earliest, solid_entry(solid, from, to, -hair)});
  }
  return entry;
}

Entry RayReference::objects(Vec3 from, Vec3 to, std::optional<int> ignored) const {
  Entry entry;
  for (int index = 0; index < std::ssize(solids_); ++index) {
    if (index != ignored) entry = entry.first_with(object(index, from, to));
  }
  return entry;
}

SharedMap rough_map(int columns, int rows, float cell_size, Seed seed) {
  Random random(seed);
  const Terrain terrain = shaped(Terrain::flat(columns, rows, cell_size), [&](float x, float z) {
    const float spike = random.chance(0.02F) ? 3 : 0;
    return std::sin(x / 4) + std::cos(z / 3) + random.uniform(-0.4F, 0.4F) + spike;
  });
  std::vector<Object> objects;
  for (int i = 0; i < 24; ++i) {
    const Vec3 position = terrain.surface_at(point_within(terrain.size(), random));
    Object object = std::array{tree_at(position), bush_at(position), log_at(position, 0)}.at(i % 3);
    object.bearing = i < 12 ? 45.F * static_cast<float>(i % 8) : random.direction();
    object.pitch = i < 12 ? 0 : random.uniform(-60, 60);
    object.trunk.length = random.uniform(2, 8);
    object.trunk.tip_radius = random.uniform(0, 0.6F);
    object.crown = {random.uniform(1, 5), random.uniform(0.3F, 2.5F), random.uniform(0.3F, 2.5F)};
    objects.push_back(object);
  }
  return std::make_shared<const Map>(terrain, objects);
}

}  // namespace holmgang::test
