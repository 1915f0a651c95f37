#include "rules/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/error.hpp"
#include "holmgang/world/advice.hpp"

namespace holmgang::steal_tower {
namespace {

/// Homes nearer the centre than 20 m let stealing stall the game, so they come nearer only on small maps.
constexpr float nearest_home = 24, furthest_home = 28;
constexpr float field_beyond_homes = 6;
constexpr float tower_behind_home = 6;
constexpr float room_for_tower = 2.5F;
constexpr float clear_of_homes = 9;
constexpr float clear_of_sites = 4;
constexpr float longest_jump = 12;
constexpr float run_up = 1.5F;
constexpr float least_area = 1000;
/// A draw whose flaws add up to fewer metres is taken at once.
constexpr float flawless = 1;
constexpr int draws = 40;

/// One point for each builder.
using Copies = std::vector<Vec2>;

class Surveyor {
 public:
  Surveyor(const Map& map, const NavMesh& ground, int builders)
      : terrain_(map.terrain()),
        ground_(ground),
        builders_(builders),
        random_(derive_seed(map.hash(), "steal-tower", builders)),
        scale_(std::min(1.F, std::min(terrain_.size().x, terrain_.size().y) / 2 /
                                 (furthest_home + tower_behind_home + room_for_tower))),
        centre_(find_centre()) {}

  void place_homes() {
    Vec2 outward{};
    homes_ = best_copies(5 * draws, [&] {
      outward = heading(random_.direction());
      const Vec2 offset = outward * (scale_ * random_.uniform(nearest_home, furthest_home));
      const Copies homes = copies_of(offset);
      const float cramped = lack_of_room(offset, warehouse_reach) +
                            lack_of_room(offset + outward * tower_behind_home, room_for_tower);
      return std::pair(homes, cramped + unfairness(homes, Copies(builders_, centre_)));
    });
    add_sites(homes_, SiteKind::warehouse);
    for (const Vec2 home : homes_)
      result_.towers.push_back(
          terrain_.surface_at(ground_.nearest(ahead_of(home, home - centre_, tower_behind_home))));
  }

  void place_items(SiteKind kind, int count) {
    for (int i = 0; i < count; ++i) {
      // Each lies in a ring of its own, of equal area, so that every field has near and far ones.
      const auto draw = [&] {
        const float share = (static_cast<float>(i) + random_.uniform()) / static_cast<float>(count);
        const float radius = scale_ * (furthest_home + field_beyond_homes) * std::sqrt(share);
        const Vec2 offset = heading(random_.direction()) * radius;
        const Copies spots = copies_of(offset);
        return std::pair(spots, lack_of_room(offset, 0) + crowding(spots) + unfairness(homes_, spots));
      };
      add_sites(best_copies(draws, draw), kind);
    }
  }

  /// Each goes over the first obstacle on the straight way between a home and another site.
  void place_trampolines(int count) {
    for (int i = 0; i < count; ++i) {
      const NavMesh so_far = ground_.with_links(result_.trampolines);
      std::vector<Link> best;
      float greatest_saving = flawless;
      for (int draw = 0; draw < draws; ++draw) {
        Vec2 from = homes_.front();
        Vec2 to = on_ground(result_.sites[random_.below(static_cast<int>(result_.sites.size()))].position);
        if (random_.chance(0.5F)) std::swap(from, to);
        const std::vector<Link> jumps = jumps_between(from, to);
        if (jumps.empty()) continue;
        const float saving = so_far.path(from, to).length - ground_.with_links(jumps).path(from, to).length;
        if (saving <= greatest_saving) continue;
        greatest_saving = saving;
        best = jumps;
      }
      result_.trampolines.insert(result_.trampolines.end(), best.begin(), best.end());
    }
  }

  const Arrangement& result() const { return result_; }

 private:
  static Vec2 ahead_of(Vec2 point, Vec2 direction, float distance) {
    return point + heading(bearing_of(direction)) * distance;
  }

  float off_mesh(Vec2 point) const { return glm::distance(point, ground_.nearest(point)); }

  /// The middle of the map, unless the ground around it is much worse than elsewhere.
  Vec2 find_centre() {
    const auto roughness = [&](Vec2 centre) {
      float total = 0;
      for (int i = 1; i <= 100; ++i) {
        const auto step = static_cast<float>(i);
        const float radius = scale_ * (furthest_home + field_beyond_homes) * std::sqrt(step / 100);
        total += off_mesh(centre + heading(137.5F * step) * radius);
      }
      return total / 100;
    };
    constexpr float open_ground = 0.3F;
    Vec2 best = terrain_.size() / 2.F;
    float least = roughness(best);
    for (int draw = 0; draw < draws && least > open_ground; ++draw) {
      const Vec2 other = ground_.random_point(random_);
      if (const float found = roughness(other); found < least)
        std::tie(best, least) = std::pair(other, found);
    }
    return best;
  }

  Vec2 copy_of(Vec2 offset, int builder) const {
    return centre_ + rotated(offset, 360.F * static_cast<float>(builder) / static_cast<float>(builders_));
  }

  /// Moved onto walkable ground.
  Copies copies_of(Vec2 offset) const {
    Copies copies;
    for (int builder = 0; builder < builders_; ++builder)
      copies.push_back(ground_.nearest(copy_of(offset, builder)));
    return copies;
  }

  /// `draw` gives copies and their flaws.
  static Copies best_copies(int most_draws, const auto& draw) {
    auto best = draw();
    for (int i = 1; i < most_draws && best.second > flawless; ++i) {
      if (auto other = draw(); other.second < best.second) best = std::move(other);
    }
    return best.first;
  }

  // The flaws of a draw, in metres.

  float lack_of_room(Vec2 offset, float radius) const {
    float worst = 0;
    for (int builder = 0; builder < builders_; ++builder) {
      const Vec2 middle = copy_of(offset, builder);
      float lack = off_mesh(middle);
      for (int side = 0; radius > 0 && side < 8; ++side)
        lack += off_mesh(middle + heading(45.F * static_cast<float>(side)) * radius);
      worst = std::max(worst, lack);
    }
    return 10 * worst;
  }

  float crowding(const Copies& spots) const {
    float total = std::max(0.F, clear_of_sites - glm::distance(spots[0], spots[1]));
    for (const Site& site : result_.sites) {
      const float wanted = site.kind == SiteKind::warehouse ? clear_of_homes : clear_of_sites;
      total += std::max(0.F, wanted - glm::distance(spots[0], on_ground(site.position)));
    }
    return 3 * total;
  }

  float unfairness(const Copies& from, const Copies& to) const {
    std::vector<float> lengths;
    lengths.reserve(builders_);
    for (int builder = 0; builder < builders_; ++builder)
      lengths.push_back(ground_.path(from[builder], to[builder]).length);
    return std::ranges::max(lengths) - std::ranges::min(lengths);
  }

  /// One for each builder, or none if there is nothing to jump or no room to.
  std::vector<Link> jumps_between(Vec2 from, Vec2 to) const {
    const float length = glm::distance(from, to);
    const auto at = [&](float distance) { return ahead_of(from, to - from, distance); };
    constexpr float step = 0.5F;
    float edge = 0;
    while (edge < length && ground_.contains(at(edge))) edge += step;
    float far_side = edge;
    while (far_side < length && !ground_.contains(at(far_side))) far_side += step;
    if (edge < warehouse_reach + run_up || far_side + run_up > length ||
        far_side - edge + 2 * run_up > longest_jump)
      return {};

    std::vector<Link> jumps;
    for (int builder = 0; builder < builders_; ++builder) {
      const Link jump{copy_of(at(edge - run_up) - centre_, builder),
                      copy_of(at(far_side + run_up) - centre_, builder)};
      const auto in_the_way = [&](const Link& other) {
        return glm::distance(other.from, jump.from) < 2 * run_up;
      };
      if (!ground_.contains(jump.from) || !ground_.contains(jump.to) ||
          std::ranges::any_of(result_.trampolines, in_the_way))
        return {};
      jumps.push_back(jump);
    }
    return jumps;
  }

  void add_sites(const Copies& spots, SiteKind kind) {
    for (const Vec2 spot : spots)
      result_.sites.push_back({static_cast<int>(result_.sites.size()), kind, terrain_.surface_at(spot)});
  }

  const Terrain& terrain_;
  const NavMesh& ground_;
  int builders_;
  Random random_;
  float scale_;
  Vec2 centre_;
  Copies homes_;
  Arrangement result_;
};

}  // namespace

World::World(const Map& map, const NavMesh& ground, Arrangement arrangement)
    : Arrangement(std::move(arrangement)), terrain(map.terrain()), navmesh(ground.with_links(trampolines)) {
  for (const Site& from : sites) {
    std::vector<float>& row = distances.emplace_back();
    std::vector<float>& partial_row = partial_distances.emplace_back();
    for (const Site& to : sites) {
      Path path = navmesh.path(on_ground(from.position), on_ground(to.position));
      partial_row.push_back(path.length);
      if (!path.complete) path = whole_path(on_ground(from.position), on_ground(to.position));
      row.push_back(path.complete ? path.length : no_path);
    }
  }
  if (partial_distances == distances) partial_distances.clear();
}

Path World::whole_path(Vec2 from, Vec2 to) const {
  constexpr int most_searches = 16;
  Path path = navmesh.path(from, to);
  for (int search = 1; search < most_searches && !path.complete && !path.waypoints.empty(); ++search) {
    const Path rest = navmesh.path(path.waypoints.back().point, to);
    if (!rest.complete && rest.length < 1) break;
    path.waypoints.insert(path.waypoints.end(), rest.waypoints.begin(), rest.waypoints.end());
    path.length += rest.length;
    path.complete = rest.complete;
  }
  return path;
}

Arrangement arrange(const Map& map, const NavMesh& ground, const Rules& rules, int builders) {
  const auto refuse = [&] {
    throw InputError(fmt::format("the map has no open ground wide enough for {} builders; {}", builders,
                                 how_to_gain_ground(map)));
  };
  if (ground.area() < least_area) refuse();
  Surveyor surveyor(map, ground, builders);
  surveyor.place_homes();
  const std::vector<Site> homes = surveyor.result().sites;
  for (const Site& home : homes) {
    for (const Site& other : std::span(homes).first(home.id)) {
      if (ground_distance(home.position, other.position) <= 2 * warehouse_reach) refuse();
    }
  }
  surveyor.place_items(SiteKind::log, rules.logs);
  surveyor.place_items(SiteKind::booster, rules.boosters);
  surveyor.place_trampolines(rules.trampolines);
  return surveyor.result();
}

}  // namespace holmgang::steal_tower
