#include "encoding/situation.hpp"

#include <algorithm>

namespace holmgang::paintbol::encoded {
namespace {

/// An ally may have moved a little since it made its noise.
constexpr float same_direction = 5;

/// Talk tells nothing of how near its speaker is, so it comes last.
float furthest_source(Activity cause) {
  return cause == Activity::communicate ? HUGE_VALF : noise_reach(cause);
}

const SeenPlayer* enemy_in(const Item& item, Team team) {
  const auto* player = std::get_if<SeenPlayer>(&item);
  return player != nullptr && player->team != team ? player : nullptr;
}

/// Its own eyes come before an ally's word, and that before a stranger's.
std::optional<Vec3> find_flag(const Situation& now, Team team) {
  const Player& me = now.me;
  const auto place_in = [&](const Item& item) -> std::optional<Vec3> {
    const auto* flag = std::get_if<SeenFlag>(&item);
    if (flag != nullptr && flag->team == team) return flag->position;
    const auto* player = std::get_if<SeenPlayer>(&item);
    if (player != nullptr && player->carries_flag && player->team != team) return player->position;
    return std::nullopt;
  };
  if (me.carries_flag() && team != me.team()) return me.position();
  std::vector<Item> items(me.seen_flags().begin(), me.seen_flags().end());
  items.insert(items.end(), me.seen_players().begin(), me.seen_players().end());
  for (const bool of_allies : {true, false}) {
    for (const Message& message : now.understood()) {
      if (message.speaker.has_value() == of_allies)
        items.insert(items.end(), message.items.begin(), message.items.end());
    }
  }
  for (const Item& item : items) {
    if (const std::optional<Vec3> place = place_in(item)) return place;
  }
  return std::nullopt;
}

/// It ends within a turn, and is crouched if that will do.
std::optional<MoveTo> way_to_hide(const Player& me, const SeenPlayer& enemy) {
  for (const Pace pace : {Pace::crouch, Pace::run}) {
    const bool low = pace == Pace::crouch;
    const float reach = to_seconds(ticks_per_turn) * (low ? me.rules().crouch_speed : me.rules().run_speed);
    if (const auto place = me.hiding_place(enemy.position, reach, low ? Stance::crouched : Stance::standing))
      return MoveTo{place->position.x, place->position.z, pace};
  }
  return std::nullopt;
}

}  // namespace

int site_slots(const Rules& rules) {
  if (rules.mode == Mode::zones) return rules.zones;
  return rules.mode == Mode::orders ? order_sites : flag_slots(rules);
}

Situation::Situation(const Perspective<PaintBol>& seat, const EncoderOptions& chosen_options)
    : me(seat.me),
      options(chosen_options),
      journey(seat.state.players[seat.seat].journey),
      covered(options.cover && me.playing() &&
              seat.setup.world->covered[seat.setup.world->terrain.cell_at(on_ground(me.position()))]),
      enemies(me.seen_enemies()),
      allies(me.seen_allies()) {
  if (options.cover && !enemies.empty()) hiding = way_to_hide(me, enemies.front());
  if (options.objectives) sites = me.sites();
  if (!options.objectives || me.rules().mode != Mode::flag) return;
  if (me.team() == Team::red) std::ranges::reverse(sites);
  flags = {find_flag(*this, me.team()), find_flag(*this, other_than(me.team()))};
}

std::vector<HeardNoise> Situation::noises() const {
  std::vector<HeardNoise> noises;
  noises.reserve(me.noises().size());
  for (const Noise& noise : me.noises()) noises.push_back({noise});
  if (noises.empty()) return noises;
  for (const SeenPlayer& ally : allies) {
    const float direction = me.bearing_to(ally.position);
    for (HeardNoise& heard : noises)
      heard.by_ally |= std::abs(wrap_degrees(direction - heard.noise.direction)) < same_direction;
  }
  std::ranges::sort(noises, {}, [](const HeardNoise& heard) {
    return std::tuple(heard.by_ally, furthest_source(heard.noise.action), heard.noise.direction);
  });
  return noises;
}

std::vector<Vec3> Situation::reports() const {
  std::vector<Vec3> reports;
  const Team team = me.team();
  for (const Message& message : understood()) {
    for (const Item& item : message.items) {
      const SeenPlayer* enemy = enemy_in(item, team);
      if (enemy != nullptr && std::ranges::find(reports, enemy->position) == reports.end())
        reports.push_back(enemy->position);
    }
  }
  std::ranges::sort(reports, {}, [here = me.position()](Vec3 place) {
    return std::tuple(ground_distance(here, place), place.x, place.z);
  });
  return reports;
}

bool Situation::has_reports() const {
  return std::ranges::any_of(understood(), [team = me.team()](const Message& message) {
    return std::ranges::any_of(message.items,
                               [&](const Item& item) { return enemy_in(item, team) != nullptr; });
  });
}

}  // namespace holmgang::paintbol::encoded
