#include "bots/casual.hpp"

#include <algorithm>

#include "bots/common.hpp"

namespace holmgang::steal_tower {
namespace {

/// A booster seems this much further off than a log, because it brings no points.
constexpr float booster_reluctance = 2;

/// By the straight line, walls or not, and with an error.
Site seemingly_best(Player& me, float misjudgement) {
  if (me.full() || me.load() >= me.needed()) return me.home();
  Site best = me.home();
  float least = HUGE_VALF;
  for (const Site& site : targets_for(me)) {
    float effort = ground_distance(me.position(), site.position) *
                   static_cast<float>(exponential(misjudgement * me.random().normal()));
    if (site.kind == SiteKind::booster) effort *= booster_reluctance;
    if (site.kind == SiteKind::warehouse) {
      const auto owner = std::ranges::find(me.builders(), site.id,
                                           [](const SeenBuilder& rival) { return rival.warehouse.id; });
      effort /= static_cast<float>(me.loot_at(*owner));
    }
    if (effort < least) std::tie(best, least) = std::pair(site, effort);
  }
  return best;
}

}  // namespace

void CasualBot::act(Player& me) {
  const int deeds = deeds_of(me);
  const bool has_news = std::exchange(memory.deeds, deeds) != deeds;
  if (!memory.decides_at && (has_news || !memory.target || !offers(me, *memory.target)))
    memory.decides_at = me.time() + parameters.reaction_time * me.random().uniform(0.5F, 1.5F);
  // Until it has reacted, it runs on as before.
  if (memory.decides_at && me.time() < *memory.decides_at) {
    me.report("react");
    return;
  }
  if (std::exchange(memory.decides_at, std::nullopt) || !memory.target)
    memory.target = seemingly_best(me, parameters.misjudgement);
  head_for(me, *memory.target);
  me.report(state_name_for(me, *memory.target));
}

}  // namespace holmgang::steal_tower
