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

/// True if it is news that the enemy holds the site. Early in a round, it may still hold its old ones.
bool confirm(Turn& turn, const SiteState& site) {
  constexpr float evidence = 200;
  Round& round = turn.memory.round;
  if (site.owner != turn.foe() || turn.into_round() <= 6 ||
      std::ranges::count(round.confirmed, site.site) > 0)
    return false;
  round.confirmed.push_back(site.site);
  weigh(round, site.site, evidence);
  return true;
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

void weigh_message(Turn& turn, const Message& message) {
  Round& round = turn.memory.round;
  for (const Item& item : message.items) {
    if (const auto* site = std::get_if<SiteState>(&item); site != nullptr && message.speaker)
      confirm(turn, *site);
  }
  for (const int pair : pairs_named(message, turn.foe())) {
    if (std::ranges::count(round.overheard, pair) > 0) continue;
    round.overheard.push_back(pair);
    round.odds[pair] *= turn.memory.trust >= -1 ? 20.F : 1.F;
    const std::array<Item, 2> relay{Order{turn.foe(), pair / order_sites},
                                    Order{turn.foe(), pair % order_sites}};
    if (!message.speaker && turn.me.rules().voices) turn.say(voice_for_team(turn), relay);
  }
}

}  // namespace

void start_round(Turn& turn) {
  Round& round = turn.memory.round;
  const auto number = static_cast<int>(turn.now / turn.me.rules().round_time);
  if (number == round.number && std::ssize(round.odds) == pairs) return;
  // An enemy with a code is never where it says.
  for (const int site : round.overheard.empty() ? std::vector<int>{} : round.confirmed) {
    const bool was_named =
        std::ranges::any_of(round.overheard, [&](int pair) { return has_site(pair, site); });
    turn.memory.trust = std::clamp(turn.memory.trust + (was_named ? 1 : -2), -4, 4);
  }
  round = {.number = number, .odds = std::vector<float>(pairs)};
  for (int pair = 0; pair < pairs; ++pair) round.odds[pair] = pair / order_sites < pair % order_sites ? 1 : 0;
}

void eavesdrop(Turn& turn) {
  // What is heard as a round starts was said in the one before.
  if (turn.into_round() < seconds_per_turn) return;
  for (const Message& message : turn.me.messages()) weigh_message(turn, message);
  for (const SiteState& site : turn.me.seen_sites()) {
    if (confirm(turn, site)) turn.say(voice_for_team(turn), std::array<Item, 1>{site});
    const bool is_deserted =
        !site.owner && turn.enemies.empty() && turn.distance(turn.me.sites()[site.site].position) < 25;
    if (is_deserted && turn.into_round() > 0.4F * turn.me.rules().round_time)
      weigh(turn.memory.round, site.site, 0.8F);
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
