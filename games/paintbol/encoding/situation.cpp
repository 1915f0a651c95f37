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

}  // namespace

Situation::Situation(const Perspective<PaintBol>& seat, const EncoderOptions& chosen_options)
    : me(seat.me),
      options(chosen_options),
      journey(seat.state.players[seat.seat].journey),
      enemies(me.seen_enemies()),
      allies(me.seen_allies()) {
  noises.reserve(me.noises().size());
  for (const Noise& noise : me.noises()) {
    const auto lies_there = [&](const SeenPlayer& ally) {
      return std::abs(wrap_degrees(me.bearing_to(ally.position) - noise.direction)) < same_direction;
    };
    noises.push_back({noise, std::ranges::any_of(allies, lies_there)});
  }
  std::ranges::sort(noises, {}, [](const HeardNoise& heard) {
    return std::tuple(heard.by_ally, furthest_source(heard.noise.action), heard.noise.direction);
  });

  for (const Message& message : me.messages()) {
    for (const Item& item : message.items) {
      const auto* player = std::get_if<SeenPlayer>(&item);
      if (player == nullptr || player->team == me.team()) continue;
      if (std::ranges::find(reports, player->position) == reports.end()) reports.push_back(player->position);
    }
  }
  std::ranges::sort(reports, {},
                    [&](Vec3 place) { return std::tuple(me.distance_to(place), place.x, place.z); });
}

}  // namespace holmgang::paintbol::encoded
