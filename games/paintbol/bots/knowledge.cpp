#include "bots/knowledge.hpp"

#include <algorithm>
#include <cmath>

#include "bots/common.hpp"

namespace holmgang::paintbol {
namespace {

constexpr float sighting_lifetime = 10;
constexpr float suspicion_lifetime = 8;

void note(std::vector<Sighting>& sightings, const SeenPlayer& player, float time) {
  const auto known =
      std::ranges::find(sightings, player.id, [](const Sighting& sighting) { return sighting.player.id; });
  if (known == sightings.end()) {
    sightings.push_back({player, time});
  } else if (time >= known->time) {
    *known = {player, time};
  }
}

/// Whether the ally could have got to where the noise came from.
bool explains(const Player& me, const Sighting& ally, const Noise& noise) {
  const float drift = 1.5F + me.rules().walk_speed * (me.time() - ally.time);
  const float distance = me.distance_to(ally.player.position);
  const bool loud_enough =
      noise.action == Activity::communicate || distance - drift < noise_reach(noise.action);
  const float off_bearing = std::abs(wrap_degrees(noise.direction - me.bearing_to(ally.player.position)));
  return loud_enough && off_bearing < std::min(45.F, atan2_degrees(drift, distance));
}

/// A quiet noise is a near one, and so more pressing.
float likely_distance(const Noise& noise) {
  return noise.action == Activity::communicate ? 30 : 0.6F * noise_reach(noise.action);
}

}  // namespace

void Knowledge::update(const Player& me, const std::vector<SeenPlayer>& noticed,
                       const std::vector<Message>& believed) {
  const float now = me.time();
  for (const Message& message : believed) {
    for (const Item& item : message.items) {
      const auto* player = std::get_if<SeenPlayer>(&item);
      if (player == nullptr || player->id == me.id()) continue;
      SeenPlayer told = *player;
      told.position = kept_on_map(me, told.position);  // It may be a lie.
      note(told.team == me.team() ? allies : enemies, told, now - 0.5F);
    }
  }
  for (const SeenPlayer& player : me.seen_players()) {
    if (player.team == me.team()) note(allies, player, now);
  }
  for (const SeenPlayer& enemy : noticed) note(enemies, enemy, now);
  for (std::vector<Sighting>* sightings : {&allies, &enemies}) {
    std::erase_if(*sightings,
                  [&](const Sighting& sighting) { return now - sighting.time > sighting_lifetime; });
  }

  if (suspicion && now - suspicion->time > suspicion_lifetime) suspicion.reset();
  for (const Noise& noise : me.noises()) {
    const bool explained =
        std::ranges::any_of(allies, [&](const Sighting& ally) { return explains(me, ally, noise); });
    // An ally's shot is worth following too: an enemy is near it.
    if (noise.action == Activity::burst || (explained && noise.action != Activity::shoot)) continue;
    if (suspicion && now - suspicion->time < 2 && likely_distance(suspicion->noise) < likely_distance(noise))
      continue;
    suspicion =
        Suspicion{noise, kept_on_map(me, ahead(me.position(), noise.direction, likely_distance(noise))), now};
  }

  std::erase_if(dangers, [&](const Danger& danger) { return now > danger.until; });
  for (const SeenGrenade& grenade : me.seen_grenades()) {
    if (grenade.landed && danger_near(grenade.position, 0.5F) == nullptr) {
      dangers.push_back({grenade.position, now + me.rules().grenade_fuse});
    }
  }
}

void Knowledge::forget_enemy(Seat id) {
  std::erase_if(enemies, [&](const Sighting& sighting) { return sighting.player.id == id; });
}

const Sighting* Knowledge::nearest_enemy(const Player& me) const {
  const auto nearest = std::ranges::min_element(
      enemies, {}, [&](const Sighting& sighting) { return me.distance_to(sighting.player.position); });
  return nearest == enemies.end() ? nullptr : &*nearest;
}

const Danger* Knowledge::danger_near(Vec3 point, float radius) const {
  const auto found = std::ranges::find_if(
      dangers, [&](const Danger& danger) { return ground_distance(danger.position, point) < radius; });
  return found == dangers.end() ? nullptr : &*found;
}

bool Knowledge::ally_near(Vec3 point, float radius) const {
  return std::ranges::any_of(
      allies, [&](const Sighting& ally) { return ground_distance(ally.player.position, point) < radius; });
}

void Sighting::fields(Fields& f) {
  f("player", player);
  f("time", time);
}

void Suspicion::fields(Fields& f) {
  f("noise", noise);
  f("guess", guess);
  f("time", time);
}

void Danger::fields(Fields& f) {
  f("position", position);
  f("until", until);
}

void Knowledge::fields(Fields& f) {
  f("allies", allies);
  f("enemies", enemies);
  f("suspicion", suspicion);
  f("dangers", dangers);
}

}  // namespace holmgang::paintbol
