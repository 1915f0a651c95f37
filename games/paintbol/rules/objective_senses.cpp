#include "rules/objectives.hpp"
#include "rules/sight.hpp"

// What a seat senses of sites and flags.
namespace holmgang::paintbol {

bool senses_site(const State& state, const Setup& setup, Seat seat, int site) {
  const Avatar& player = state.players[seat];
  const Site& place = setup.world->places.sites[site];
  if (!player.playing()) return false;
  if (place.contains(player.position)) return true;
  return ground_distance(player.position, place.position) <= setup.rules.sight_range &&
         eye_of(player, setup.rules).covers(place.position) &&
         setup.world->rays.clears_ground(player.eyes(), raised(place.position, banner_height));
}

bool sees_flag(const State& state, const Setup& setup, Seat seat, const SeenFlag& flag) {
  const auto stand = static_cast<int>(flag.team);
  if (state.sites[stand].owner) return senses_site(state, setup, seat, stand);
  const Avatar& player = state.players[seat];
  return player.playing() && eye_of(player, setup.rules).covers(flag.position) &&
         setup.world->rays.clear(player.eyes(), raised(flag.position, flag_height));
}

void sense_objectives(const State& state, const Setup& setup, Seat seat, std::vector<SiteState>& sites,
                      std::vector<SeenFlag>& flags) {
  sites.clear();
  for (const SiteState& site : state.sites) {
    if (senses_site(state, setup, seat, site.site)) sites.push_back(site);
  }
  flags = lying_flags(state);
  std::erase_if(flags, [&](const SeenFlag& flag) { return !sees_flag(state, setup, seat, flag); });
}

}  // namespace holmgang::paintbol
