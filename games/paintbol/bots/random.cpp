#include "bots/random.hpp"

#include "bots/common.hpp"

namespace holmgang::paintbol {
namespace {

void wander(Player& me) {
  me.report("wander");
  me.move_to(random_point(me), Pace::walk);
}

/// An attack that is not possible just now is skipped, not drawn again.
void react(Player& me, const SeenPlayer& enemy) {
  switch (me.random().below(4)) {
    case 0:
      me.report("melee");
      if (me.cooldown() == 0) me.melee();
      break;
    case 1:
      me.report("shoot");
      me.aim(enemy);
      if (me.cooldown() == 0) me.shoot();
      break;
    case 2: {
      me.report("throw");
      const ThrowGrenade anywhere{me.random().direction(), me.random().uniform(10, 60),
                                  me.random().uniform(0.4F, 1)};
      if (me.can(anywhere)) me.order(anywhere);
      break;
    }
    default:
      wander(me);
  }
}

void tell_all(Player& me) {
  std::vector<Item> items(me.seen_players().begin(), me.seen_players().end());
  items.insert(items.end(), me.noises().begin(), me.noises().end());
  items.insert(items.end(), me.seen_objects().begin(), me.seen_objects().end());
  items.resize(std::min<std::size_t>(items.size(), most_message_items));
  me.communicate(std::min(me.rules().sight_range, me.rules().talk_range), std::move(items));
}

}  // namespace

void RandomBot::act(Player& me) {
  if (!me.playing()) {
    me.report("disabled");
    return;
  }
  if (const std::optional<SeenPlayer> enemy = me.nearest_enemy()) {
    react(me, *enemy);
  } else if (me.moving()) {
    me.report("wander");
  } else {
    wander(me);
  }
  if (me.rules().talk && !me.seen_allies().empty() && me.random().chance(0.5F)) tell_all(me);
}

}  // namespace holmgang::paintbol
