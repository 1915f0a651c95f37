#include "holmgang/world/woods.hpp"

#include <fmt/core.h>

#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/world/grid.hpp"
#include "world/woods/flora.hpp"

namespace holmgang {
namespace {

/// At density 1.
constexpr double objects_per_square_metre = 2000.0 / (300 * 300);
constexpr float log_share = 0.06F;
constexpr float first_generation_share = 0.12F;
constexpr float nearest_seed = 2.5F;
/// Between footprints, so that a wood can nearly always be walked through.
constexpr float least_gap = 1.6F;
/// Kept free beside water, so that crowns do not hide the rivers.
constexpr float bank = 0.9F;
constexpr int attempts_per_object = 60;

/// The objects so far, and the ground that they leave free.
class Plot {
 public:
  explicit Plot(const Terrain& terrain)
      : terrain_(terrain), grid_(Grid::over(terrain.size(), 4)), nearby_(grid_.count()) {}

  const std::vector<Object>& objects() const { return objects_; }
  int count() const { return static_cast<int>(objects_.size()); }
  Biome biome_at(Vec2 point) const { return terrain_.biomes[terrain_.cell_at(point)]; }

  Vec2 random_point(Random& random) const {
    return Vec2{random.uniform(), random.uniform()} * terrain_.size();
  }

  /// Sets the object down, if the ground there is dry, walkable and free.
  void try_to_place(Object object, Vec2 point) {
    object.position = terrain_.surface_at(point);
    if (object.kind == ObjectKind::log) {
      const Vec2 half = heading(object.bearing) * (object.trunk.length / 2);
      object.pitch = atan2_degrees(terrain_.height_at(point + half) - terrain_.height_at(point - half),
                                   object.trunk.length);
    }
    const Footprint footprint = object.footprint();
    for (const Vec2 part : {point, footprint.from, footprint.to}) {
      if (!is_free(part, footprint.radius)) return;
    }
    objects_.push_back(object);
    grid_.for_cells_near(
        footprint, 0, [&](int column, int row) { nearby_[grid_.index(column, row)].push_back(footprint); });
  }

 private:
  bool is_free(Vec2 point, float radius) const {
    bool free = terrain_.contains(point) && terrain_.walkable(terrain_.cell_at(point));
    const float reach = radius + least_gap;
    grid_.for_cells(point - reach, point + reach, [&](int column, int row) {
      for (const Footprint& other : nearby_[grid_.index(column, row)])
        free = free && !other.covers(point, reach);
    });
    if (!free) return false;
    Grid::of(terrain_).for_cells(point - (radius + bank), point + (radius + bank), [&](int column, int row) {
      free = free && terrain_.water[terrain_.cell(column, row)] == Water::none;
    });
    return free;
  }

  const Terrain& terrain_;
  Grid grid_;
  std::vector<std::vector<Footprint>> nearby_;
  std::vector<Object> objects_;
};

/// Calls `attempt` until the plot holds `total` objects, or until it is plain that no more will fit.
void fill_to(const Plot& plot, float total, const auto& attempt) {
  const int wanted = static_cast<int>(total);
  for (int left = (wanted - plot.count()) * attempts_per_object; left > 0 && plot.count() < wanted; --left)
    attempt();
}

}  // namespace

void Woods::fields(Fields& f) {
  f("density", density).range(0, 10).help("1 gives 2,000 objects for each 300 x 300 m, as far as they fit");
  f("generations", generations).range(0, 20).help("Rounds of seeding; with 0, plants stand alone");
  f("seed_reach", seed_reach).range(3, 40).unit("m").help("How far a plant drops its seeds");
}

std::vector<Object> Woods::generate(const Terrain& terrain, Seed seed) const {
  const auto total =
      static_cast<float>(objects_per_square_metre * density * terrain.size().x * terrain.size().y);
  if (total > limits::objects) {
    throw InputError(fmt::format(
        "density {} asks for {:.0f} objects on this map, but the limit is {}; lower density or size", density,
        total, limits::objects));
  }
  Random random(seed);
  Plot plot(terrain);
  const auto scatter = [&](const auto& make) {
    const Vec2 point = plot.random_point(random);
    if (random.chance(fertility(plot.biome_at(point)))) plot.try_to_place(make(plot.biome_at(point)), point);
  };
  // Logs take much room, so past density 2 more of them would only crowd out the plants.
  fill_to(plot, total * log_share / std::max(1.F, density / 2),
          [&] { scatter([&](Biome /*biome*/) { return random_log(random); }); });
  const int logs = plot.count();
  const float founders = generations == 0 ? total : total * (log_share + first_generation_share);
  fill_to(plot, founders, [&] { scatter([&](Biome biome) { return random_plant(biome, random); }); });

  for (int generation = 1; generation <= generations && plot.count() > logs; ++generation) {
    const int parents = plot.count() - logs;
    const float progress = static_cast<float>(generation) / static_cast<float>(generations);
    fill_to(plot, founders + (total - founders) * progress, [&] {
      const Object& parent = plot.objects()[logs + random.below(parents)];
      const float outward = random.uniform();
      const Vec2 point = on_ground(parent.position) +
                         heading(random.direction()) * (nearest_seed + (seed_reach - nearest_seed) * outward);
      if (random.chance((1 - outward) * fertility(plot.biome_at(point))))
        plot.try_to_place(offspring(parent, random), point);
    });
  }
  return plot.objects();
}

}  // namespace holmgang
