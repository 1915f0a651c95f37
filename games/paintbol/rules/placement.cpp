#include "rules/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <utility>

#include "holmgang/core/error.hpp"
#include "holmgang/world/advice.hpp"

// No map is symmetric, so fairness is in the length of the way: each site has a twin that is as far from each
// base as it is from the other. An odd one is as far from both.
namespace holmgang::paintbol {
namespace {

/// On a larger map the match keeps to a square of this side, so that a round is long enough to cross it.
constexpr float arena_side = 300;
constexpr int spots_along_a_side = 24;
constexpr float farthest_bases = 240, wanted_carry = 130;
/// Beyond the default range of sight. A crowded map gets less.
constexpr float wanted_spacing = 70;
/// Of the way from base to base: by how much twins' ways may differ.
constexpr float twin_tolerance = 0.04F;

struct Candidate {
  Vec3 position{};
  float interest = 0;
  std::array<float, 2> from_base{};  ///< Along the navmesh.
};

/// Both are the same for a site that is its own twin.
struct Twins {
  const Candidate *first, *second;

  float unfairness() const {
    return std::max(std::abs(first->from_base[0] - second->from_base[1]),
                    std::abs(first->from_base[1] - second->from_base[0]));
  }
};

int count_round(Vec2 centre, float radius, const auto& holds) {
  int count = 0;
  for (int eighth = 0; eighth < 8; ++eighth)
    count += holds(centre + heading(45.F * static_cast<float>(eighth)) * radius) ? 1 : 0;
  return count;
}

/// Points of a shaken grid over the arena, with room to stand round them.
std::vector<Candidate> candidates_around(Vec2 centre, const Terrain& terrain, const NavMesh& navmesh,
                                         float room, Random& random) {
  const Vec2 side = glm::min(terrain.size(), Vec2(arena_side)),
             step = side / static_cast<float>(spots_along_a_side);
  const Vec2 corner = glm::clamp(centre - side / 2.F, Vec2(0), terrain.size() - side);
  const auto is_walkable = [&](Vec2 point) { return terrain.contains(point) && navmesh.contains(point); };
  std::vector<Candidate> found;
  for (int cell = 0; cell < spots_along_a_side * spots_along_a_side; ++cell) {
    const Vec2 shake{random.uniform(), random.uniform()};
    const Vec2 point = corner + (Vec2(cell % spots_along_a_side, cell / spots_along_a_side) + shake) * step;
    if (is_walkable(point) && count_round(point, room, is_walkable) >= 6)
      found.push_back({terrain.surface_at(point)});
  }
  return found;
}

/// High ground, cover and fords.
float interest_of(Vec3 spot, const Map& map, float radius) {
  const Terrain& terrain = map.terrain();
  const Vec2 point = on_ground(spot);
  const int overlooked =
      count_round(point, 3 * radius, [&](Vec2 at) { return terrain.height_at(at) < spot.y - 1; });
  const int wet = count_round(point, radius / 2,
                              [&](Vec2 at) { return terrain.water[terrain.cell_at(at)] == Water::river; });
  const auto cover = std::ranges::count_if(map.objects(), [&](const Object& object) {
    return length_squared(on_ground(object.position) - point) < radius * radius;
  });
  return static_cast<float>(overlooked) / 8 + std::min(static_cast<float>(cover) / 6, 0.7F) +
         (wet > 0 ? 0.5F : 0);
}

std::array<Vec3, 2> choose_bases(const std::vector<Candidate>& candidates, float apart) {
  std::array bases{candidates.front().position, candidates.front().position};
  const auto shortfall = [&](Vec3 a, Vec3 b) { return std::abs(ground_distance(a, b) - apart); };
  for (const Candidate& one : candidates) {
    for (const Candidate& other : candidates) {
      if (shortfall(one.position, other.position) < shortfall(bases[0], bases[1]))
        bases = {one.position, other.position};
    }
  }
  return bases;
}

class SitePicker {
 public:
  SitePicker(const std::vector<Candidate>& candidates, std::array<Vec3, 2> bases, Random& random)
      : bases_(bases), random_(random) {
    const float tolerance = std::max(4.F, twin_tolerance * ground_distance(bases[0], bases[1]));
    for (const Candidate& first : candidates) {
      for (const Candidate* second = &first; second != candidates.data() + candidates.size(); ++second) {
        if (const Twins twins{&first, second}; twins.unfairness() <= tolerance) twins_.push_back(twins);
      }
    }
  }

  /// The best of several tries. Empty if none fits.
  std::vector<const Candidate*> spread(int count, float gap) {
    constexpr int tries = 12;
    std::vector<const Candidate*> best;
    float most = 0;
    for (int attempt = 0; attempt < tries; ++attempt) {
      std::vector<const Candidate*> sites;
      float worth = 1;
      while (std::ssize(sites) < count) {
        const Twins* twins = pick(sites, gap, (count - sites.size()) % 2 == 1, [&](const Twins& some) {
          return some.first->interest + some.second->interest + random_.uniform(0, 1.5F);
        });
        if (twins == nullptr) break;
        sites.push_back(twins->first);
        if (twins->second != twins->first) sites.push_back(twins->second);
        worth += twins->first->interest + twins->second->interest;
      }
      if (std::ssize(sites) == count && worth > std::exchange(most, std::max(most, worth))) best = sites;
    }
    return best;
  }

  /// By team: just out of sight of its base, and a long carry from the other.
  std::vector<const Candidate*> stands(float gap) {
    const Twins* twins = pick({}, gap, false, [&](const Twins& some) {
      const float near = std::ranges::min(some.first->from_base);
      const float apart = ground_distance(some.first->position, some.second->position);
      return some.first->interest + some.second->interest - (near + std::abs(apart - wanted_carry)) / 20;
    });
    if (twins == nullptr) return {};
    if (twins->first->from_base[0] < twins->second->from_base[0]) return {twins->first, twins->second};
    return {twins->second, twins->first};
  }

 private:
  const Twins* pick(const std::vector<const Candidate*>& sites, float gap, bool single,
                    const auto& worth_of) const {
    const auto is_clear = [&](const Candidate* one) {
      const auto is_far = [&](Vec3 other) { return ground_distance(one->position, other) >= gap; };
      return std::ranges::all_of(bases_, is_far) && std::ranges::all_of(sites, is_far, &Candidate::position);
    };
    const Twins* best = nullptr;
    float most = 0;
    for (const Twins& twins : twins_) {
      const bool fits = single ? twins.first == twins.second
                               : ground_distance(twins.first->position, twins.second->position) >= gap;
      if (!fits || !is_clear(twins.first) || !is_clear(twins.second)) continue;
      if (const float worth = worth_of(twins); best == nullptr || worth > most) {
        best = &twins;
        most = worth;
      }
    }
    return best;
  }

  std::array<Vec3, 2> bases_;
  Random& random_;
  std::vector<Twins> twins_;
};

std::vector<Candidate> best_arena(const Terrain& terrain, const NavMesh& navmesh, float room,
                                  Random& random) {
  const bool is_large = std::max(terrain.size().x, terrain.size().y) > arena_side;
  std::vector<Candidate> best;
  for (int attempt = 0; attempt < (is_large ? 12 : 1); ++attempt) {
    const Vec2 centre = navmesh.random_point(random);
    std::vector<Candidate> found = candidates_around(centre, terrain, navmesh, room, random);
    if (found.size() > best.size()) best = std::move(found);
  }
  return best;
}

Scenery places_at(const std::vector<const Candidate*>& sites, std::array<Vec3, 2> bases, const Rules& rules) {
  Scenery places;
  for (const Team team : {Team::blue, Team::red}) {
    const auto id = static_cast<int>(team);
    places.bases.push_back({id, bases.at(id), rules.base_radius, team});
  }
  for (int id = 0; id < std::ssize(sites); ++id) {
    places.sites.push_back({id, sites[id]->position, rules.site_radius});
    if (rules.mode == Mode::flag) places.sites.back().team = static_cast<Team>(id);
  }
  return places;
}

int count_of_sites(const Rules& rules) {
  if (rules.mode == Mode::flag) return 2;
  return rules.mode == Mode::zones ? rules.zones : order_sites;
}

/// No site overlaps another, or a base.
float least_spacing(const Rules& rules) {
  return rules.site_radius + std::max(rules.site_radius, rules.base_radius);
}

/// Drops those to which no way is found.
void measure_candidates(std::vector<Candidate>& candidates, std::array<Vec3, 2> bases, const Map& map,
                        const NavMesh& navmesh, float radius) {
  for (Candidate& candidate : candidates) {
    candidate.interest = interest_of(candidate.position, map, radius);
    const Path first = navmesh.path(on_ground(bases[0]), on_ground(candidate.position));
    const Path second = navmesh.path(on_ground(bases[1]), on_ground(candidate.position));
    if (first.complete && second.complete) candidate.from_base = {first.length, second.length};
  }
  std::erase_if(candidates,
                [](const Candidate& candidate) { return candidate.from_base == std::array<float, 2>{}; });
}

std::optional<Scenery> find_places(const Map& map, const NavMesh& navmesh, const Rules& rules,
                                   float bases_apart, Random& random) {
  std::vector<Candidate> candidates = best_arena(map.terrain(), navmesh, 0.7F * rules.site_radius, random);
  if (candidates.empty()) return std::nullopt;
  std::array bases = choose_bases(candidates, bases_apart);
  if (ground_distance(bases[0], bases[1]) < 2 * rules.base_radius) return std::nullopt;
  if (random.chance(0.5F)) std::swap(bases[0], bases[1]);
  measure_candidates(candidates, bases, map, navmesh, rules.site_radius);
  SitePicker picker(candidates, bases, random);
  for (int shrink = 0;; ++shrink) {
    const float gap = std::max(least_spacing(rules), wanted_spacing - 4 * static_cast<float>(shrink));
    const auto sites =
        rules.mode == Mode::flag ? picker.stands(gap) : picker.spread(count_of_sites(rules), gap);
    if (!sites.empty()) return places_at(sites, bases, rules);
    if (gap == least_spacing(rules)) return std::nullopt;
  }
}

}  // namespace

Scenery place_sites(const Map& map, const NavMesh& navmesh, const Rules& rules) {
  Random random(derive_seed(map.hash(), "sites"));
  // Bases on two far capes may leave no ground that is as far from both.
  for (const float share : {1.F, 0.85F, 0.7F, 0.55F, 0.4F}) {
    if (std::optional<Scenery> places = find_places(map, navmesh, rules, share * farthest_bases, random))
      return std::move(*places);
  }
  throw InputError(fmt::format(
      "the map has no room for the mode {}, which needs two bases and its sites ({}), {:.0f} m apart and "
      "fair to both teams; lower {}site_radius or base_radius, or {}",
      name_of(rules.mode), count_of_sites(rules), least_spacing(rules),
      rules.mode == Mode::zones ? "zones, " : "", how_to_gain_ground(map)));
}

}  // namespace holmgang::paintbol
