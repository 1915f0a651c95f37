#include "bots/common.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace holmgang::paintbol {

void Handicap::fields(Fields& f) {
  f("reaction_time", reaction_time)
      .range(0, 10)
      .unit("s")
      .help("From first seeing an enemy until reacting to it");
  f("aim_error", aim_error).range(0, 45).unit("degrees").help("Deviation that it adds to each of its shots");
}

std::vector<SeenPlayer> Reflexes::noticed_enemies(Player& me, const Handicap& handicap) {
  std::vector<SeenPlayer> enemies = me.seen_enemies();
  if (enemies.empty()) {
    ready_at.reset();
    return enemies;
  }
  // Rounding to whole turns by chance makes the mean delay follow the parameter smoothly.
  constexpr float turn = static_cast<float>(ticks_per_turn) / ticks_per_second;
  if (!ready_at) ready_at = me.time() + handicap.reaction_time - me.random().uniform(0, turn);
  if (me.time() < *ready_at) enemies.clear();
  return enemies;
}

Vec3 kept_on_map(const Player& me, Vec3 point) {
  return at_height(glm::clamp(on_ground(point), Vec2(0), me.map_size()), point.y);
}

Vec3 random_point(Player& me) {
  Vec3 point{};
  for (int attempt = 0; attempt < 20; ++attempt) {
    point.x = me.random().uniform(0, me.map_size().x);
    point.z = me.random().uniform(0, me.map_size().y);
    const std::optional<Ground> ground = me.ground_at(point);
    if (!ground || ground->walkable) break;
  }
  return point;
}

const Site& nth_site_from_base(const Player& me, int index) {
  const std::vector<Site>& sites = me.sites();
  const Vec3 base = me.bases()[static_cast<int>(me.team())].position;
  const auto order = [&](const Site& site) {
    return std::pair(length_squared(on_ground(site.position - base)), site.id);
  };
  return *std::ranges::find_if(sites, [&](const Site& site) {
    return std::ranges::count_if(sites, [&](const Site& other) { return order(other) < order(site); }) ==
           index % std::ssize(sites);
  });
}

bool within_melee_reach(const Player& me, const SeenPlayer& enemy) {
  return me.distance_to(enemy.position) < me.rules().melee_range;
}

}  // namespace holmgang::paintbol
