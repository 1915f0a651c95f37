#include "rules/hearing.hpp"

#include <algorithm>

namespace holmgang::paintbol {
namespace {

/// Calls `visit(seat, listener, direction)`.
void for_each_in_reach(const Tick& tick, const Sound& sound, const auto& visit) {
  State& state = tick.state;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    Avatar& listener = state.players[seat];
    const bool own = seat == sound.seat && sound.action != Activity::burst;
    if (own || !listener.playing() ||
        length_squared(on_ground(sound.position - listener.position)) > sound.reach * sound.reach ||
        tick.setup.seats[seat].deaf)
      continue;
    visit(seat, listener, bearing(listener.position, sound.position));
  }
}

/// Lists are kept in an order that follows from their content, since order of arrival would tell who made
/// each.
void insert_sorted(auto& list, auto item, const auto& key_of) {
  const auto place = std::ranges::upper_bound(list, key_of(item), {}, key_of);
  list.insert(place, std::move(item));
}

void hear(Avatar& listener, Noise noise) {
  insert_sorted(listener.noises, noise,
                [](const Noise& heard) { return std::pair(heard.direction, heard.action); });
}

}  // namespace

void forget_last_turn(State& state) {
  state.sounds.clear();
  if (!state.at_turn()) return;
  for (Avatar& player : state.players) {
    player.noises.clear();
    player.messages.clear();
    player.deed.reset();
    player.loudest_steps.reset();
  }
}

void make_sound(const Tick& tick, const Sound& sound) {
  tick.state.sounds.push_back(sound);
  if (!tick.rules().hearing) return;
  for_each_in_reach(tick, sound, [&](Seat /*seat*/, Avatar& listener, float direction) {
    hear(listener, {direction, sound.action});
  });
}

void sound_footsteps(const Tick& tick) {
  for (Seat seat = 0; seat < tick.state.seats(); ++seat) {
    const Avatar& player = tick.state.players[seat];
    if (player.carries_flag)
      make_sound(tick, {seat, Activity::carry_flag, player.position, noise_reach(Activity::carry_flag)});
    if (!player.loudest_steps) continue;
    const Activity steps = activity_of(*player.loudest_steps);
    make_sound(tick, {seat, steps, player.position, noise_reach(steps)});
  }
}

void talk(const Tick& tick) {
  tick.for_each<Communicate>([&](Seat seat, const Communicate& order) {
    if (!tick.setup.seats[seat].audible) return;
    Avatar& speaker = tick.state.players[seat];
    if (!speaker.deed) speaker.deed = Activity::communicate;
    const Sound sound{seat, Activity::communicate, speaker.position, order.range};
    tick.state.sounds.push_back(sound);

    MessageEvent event{seat, order.range, order.information, order.symbols, {}};
    bool overheard = false;
    for_each_in_reach(tick, sound, [&](Seat hearer, Avatar& listener, float direction) {
      if (tick.rules().hearing) hear(listener, {direction, sound.action});
      const bool is_ally = listener.team == speaker.team;
      if (!is_ally && !(tick.rules().overhearing && tick.setup.seats[hearer].overhears)) return;
      overheard = overheard || !is_ally;
      Message message{std::nullopt, order.information, order.symbols};
      if (tick.rules().hearing) message.direction = direction;
      if (is_ally && tick.rules().voices) {
        message.speaker = seat;
        message.from_captain = speaker.captain;
      }
      insert_sorted(listener.messages, std::move(message), [](const Message& heard) {
        return std::pair(heard.direction, heard.direction ? 0 : hash_of(ref_to(heard)));
      });
      event.hearers.push_back(hearer);
    });
    tick.events.emplace_back(std::move(event));
    if (!tick.rules().has_objectives()) return;
    ++speaker.objectives.messages_sent;
    speaker.objectives.messages_overheard += overheard ? 1 : 0;
  });
}

}  // namespace holmgang::paintbol
