#include "bots/common.hpp"

#include <algorithm>

namespace holmgang::steal_tower {

std::vector<Site> targets_for(const Player& me) {
  std::vector<Site> targets = me.open_warehouses();
  if (!me.full()) targets.insert(targets.end(), me.logs().begin(), me.logs().end());
  targets.insert(targets.end(), me.boosters().begin(), me.boosters().end());
  return targets;
}

bool offers(const Player& me, const Site& site) {
  const auto is_among = [&](const std::vector<Site>& sites) {
    return std::ranges::find(sites, site.id, &Site::id) != sites.end();
  };
  if (site.kind == SiteKind::log) return !me.full() && is_among(me.logs());
  if (site.kind == SiteKind::booster) return is_among(me.boosters());
  return site.id == me.home().id ? me.load() > 0 : is_among(me.open_warehouses());
}

const char* state_name_for(const Player& me, const Site& site) {
  if (site.kind != SiteKind::warehouse) return "gather";
  return site.id == me.home().id ? "deliver" : "steal";
}

void head_for(Player& me, const Site& site) {
  const Vec2 goal = on_ground(site.position);
  if (glm::distance(me.observation().destination.value_or(on_ground(me.position())), goal) > 0.01F)
    me.move_to(site);
}

bool is_working(const Player& me) {
  return me.self().action == Activity::unload || me.self().action == Activity::steal;
}

int deeds_of(const Player& me) {
  const Tally& tally = me.observation().tally;
  return tally.logs_picked + tally.boosters + tally.thefts + tally.deliveries;
}

}  // namespace holmgang::steal_tower
