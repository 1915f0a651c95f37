#include <algorithm>

#include "bots/commander/commander.hpp"

// Which two sites score for the enemy? It keeps the odds of every pair. What it overhears may be a decoy, so
// a pair that is named only gains, and the banners settle the matter.
namespace holmgang::paintbol::commander {
namespace {

constexpr int pairs = order_sites * order_sites;

bool has_site(int pair, int site) { return pair / order_sites == site || pair % order_sites == site; }

void weigh(Round& round, int site, float factor) {
  for (int pair = 0; pair < pairs; ++pair) round.odds[pair] *= has_site(pair, site) ? factor : 1;
  const float most = std::ranges::max(round.odds);
  for (float& odds : round.odds) odds = most > 0 ? odds / most : 0;
}

void confirm(Round& round, int site) {
  constexpr float evidence = 200;
  if (std::ranges::count(round.confirmed, site) > 0) return;
  round.confirmed.push_back(site);
  weigh(round, site, evidence);
}

/// Those that the message's orders to the enemy name, two by two.
std::vector<int> pairs_named(const Message& message, Team foe) {
  std::vector<int> found;
  std::optional<int> first;
  for (const Item& item : message.items) {
    const auto* order = std::get_if<Order>(&item);
    if (order == nullptr || order->team != foe || order->site == first) continue;
    if (!first) {
      first = order->site;
    } else {
      found.push_back(std::min(*first, order->site) * order_sites + std::max(*first, order->site));
      if (order->seat) break;
      first.reset();
    }
  }
  return found;
}

}  // namespace

void start_round(Turn& turn) {
  Round& round = turn.memory.round;
  const auto number = static_cast<int>(turn.now / turn.me.rules().round_time);
  if (number == round.number && std::ssize(round.odds) == pairs) return;
  round = {.number = number, .odds = std::vector<float>(pairs)};
  for (int pair = 0; pair < pairs; ++pair) round.odds[pair] = pair / order_sites < pair % order_sites ? 1 : 0;
}

void eavesdrop(Turn& turn) {
  const Player& me = turn.me;
  Round& round = turn.memory.round;
  const float into_round = turn.now - static_cast<float>(round.number) * me.rules().round_time;
  for (const Message& message : me.messages()) {
    for (const Item& item : message.items) {
      const auto* site = std::get_if<SiteState>(&item);
      if (site != nullptr && message.speaker && site->owner == turn.foe() && into_round > 6)
        confirm(round, site->site);
    }
    for (const int pair : pairs_named(message, turn.foe())) {
      if (into_round < seconds_per_turn || std::ranges::count(round.overheard, pair) > 0) continue;
      round.overheard.push_back(pair);
      round.odds[pair] *= turn.k().heard;
      const std::array<Item, 2> relay{Order{turn.foe(), pair / order_sites},
                                      Order{turn.foe(), pair % order_sites}};
      if (!message.speaker && me.rules().voices) turn.say(voice_for_team(turn), relay);
    }
  }
  // Early in a round, the enemy is still on its way.
  for (const SiteState& site : me.seen_sites()) {
    if (site.owner == turn.foe() && into_round > 6 && std::ranges::count(round.confirmed, site.site) == 0) {
      confirm(round, site.site);
      turn.say(voice_for_team(turn), std::array<Item, 1>{site});
    }
    const bool is_deserted =
        !site.owner && turn.enemies.empty() && turn.distance(me.sites()[site.site].position) < 25;
    if (is_deserted && into_round > 0.4F * me.rules().round_time) weigh(round, site.site, 0.8F);
  }
}

float chance_of_enemy_target(const Round& round, int site) {
  float with = 0, all = 0;
  for (int pair = 0; pair < pairs; ++pair) {
    all += round.odds[pair];
    with += has_site(pair, site) ? round.odds[pair] : 0;
  }
  return all > 0 ? with / all : 0;
}

}  // namespace holmgang::paintbol::commander
