#include <algorithm>
#include <cmath>

#include "bots/commander/commander.hpp"

// A shot needs time to steady, so it takes its time only while it is safe. Crouching still is what wins a
// duel. Cover pays only in a deathmatch, where a life is dear and time is not.
namespace holmgang::paintbol::commander {
namespace {

Attention attention_of(const Turn& turn, const SeenPlayer& enemy) {
  if (enemy.carries_flag) return Attention::elsewhere;
  const float off = std::abs(wrap_degrees(bearing(enemy.position, turn.here) - enemy.facing));
  // One who aims faces its target exactly.
  if (enemy.action == Activity::aim || enemy.action == Activity::shoot)
    return off < 1 ? Attention::aiming_at_me : Attention::elsewhere;
  return off < turn.me.rules().field_of_view / 2 ? Attention::facing_me : Attention::elsewhere;
}

/// The surest hit on the most dangerous enemy. In a deathmatch a headshot counts double.
Opening best_shot(const Turn& turn) {
  const Player& me = turn.me;
  Opening best{turn.enemies.front()};
  float most = -1;
  for (const SeenPlayer& enemy :
       std::span(turn.enemies).first(std::min<std::size_t>(turn.enemies.size(), 3))) {
    const Attention attention = attention_of(turn, enemy);
    for (const BodyPart part : {BodyPart::chest, BodyPart::head}) {
      const HitChance odds = me.hit_chance(enemy, part).value_or(HitChance{});
      const float gain = odds.chance + (me.rules().has_objectives() ? 0 : odds.headshot);
      const float worth =
          odds.clear
              ? 1 + gain * (1 + 0.3F * static_cast<float>(attention) + (enemy.carries_flag ? 1.F : 0.F))
              : 0;
      if (worth > most) {
        most = worth;
        best = {enemy, part, odds, attention};
      }
      if (odds.clear && me.rules().has_objectives()) break;
    }
  }
  return best;
}

float seconds_aimed(const Player& me, const Opening& shot) {
  return me.aiming() && me.aiming()->target == shot.target.id ? me.aiming()->time : 0;
}

/// The least chance that is worth a cooldown.
float chance_wanted(const Turn& turn, const Opening& shot) {
  const Player& me = turn.me;
  if (me.shielded()) return 0.8F;
  if (me.concealed() && turn.distance(shot.target.position) > me.rules().concealed_beyond) return 0.5F;
  if (shot.attention == Attention::aiming_at_me) return 0;
  return shot.attention == Attention::facing_me ? 0.25F : 0.3F;
}

/// Gets out of the enemy's sight by the next turn, if it can.
bool take_cover(Turn& turn, const SeenPlayer& enemy) {
  constexpr float too_near = 40;
  Player& me = turn.me;
  const float dash = seconds_per_turn * me.rules().run_speed, distance = turn.distance(enemy.position);
  const auto hide_at = [&](Vec3 place, Pace pace) {
    turn.life.firing_spot = turn.here;
    turn.head_for(place, pace);
    me.report("hide");
    return true;
  };
  if (distance + 0.8F * dash > me.rules().sight_range)
    return hide_at(ahead(turn.here, bearing(enemy.position, turn.here), dash), Pace::run);
  if (!turn.parameters.terrain || distance < too_near) return false;
  // Had the enemy been able to see it there, it would have seen the enemy.
  const std::optional<Vec3> back = turn.life.unseen_spot;
  if (back && turn.distance(*back) > 0.5F && turn.distance(*back) < dash + 0.1F &&
      std::abs(wrap_degrees(bearing(*back, enemy.position) - turn.life.unseen_facing)) <
          me.rules().field_of_view / 2)
    return hide_at(*back, Pace::run);
  const std::optional<HidingPlace> low =
      me.hiding_place(enemy.position, seconds_per_turn * me.rules().crouch_speed, Stance::crouched);
  return low && hide_at(low->position, Pace::crouch);
}

/// Crouches, unless the ground would then take its shot. If the line stays blocked, it steps aside.
void stand_ground(Turn& turn, const Opening& shot) {
  Player& me = turn.me;
  me.report("fight");
  if (!shot.odds.clear && seconds_aimed(me, shot) > 1) {
    turn.head_for(ahead(turn.here, bearing(turn.here, shot.target.position) + 50, 4), Pace::walk, 3);
    return;
  }
  const Vec3 low_eyes = raised(turn.here, height_of(BodyPart::head, Stance::crouched));
  const Vec3 aim = raised(shot.target.position, height_of(shot.part, shot.target.stance));
  const std::optional<Line> line = turn.parameters.terrain ? me.line(low_eyes, aim) : std::nullopt;
  if (!line || line->clear) {
    // Moving to the same spot stops and crouches in one order.
    if (me.moving() || me.stance() == Stance::standing) me.move_to(turn.here, Pace::crouch);
  } else if (me.moving()) {
    me.stop();
  } else {
    me.stand();
  }
  turn.life.goal.reset();
}

/// Steps out where it last fired, if that is so far off that the enemy's snap shot is poor.
bool peek(Turn& turn, Vec3 enemy) {
  Player& me = turn.me;
  const std::optional<Vec3> spot = turn.life.firing_spot;
  if (!spot || me.cooldown() > seconds_per_turn || turn.distance(enemy) < 0.8F * me.rules().sight_range)
    return false;
  turn.life.firing_spot.reset();
  const float towards = bearing(turn.here, enemy), aside = wrap_degrees(bearing(turn.here, *spot) - towards);
  if (const float beyond_sight = turn.distance(enemy) - me.rules().sight_range; beyond_sight > 0) {
    turn.head_for(ahead(turn.here, towards, beyond_sight + 0.3F), Pace::run);
  } else if (turn.distance(*spot) > 0.5F && std::abs(aside) < me.rules().field_of_view / 2) {
    turn.head_for(*spot, Pace::walk);
  } else {
    // Half forwards, because a player faces its way.
    const float slant = std::copysign(0.42F * me.rules().field_of_view, aside);
    turn.head_for(ahead(turn.here, towards + slant, 0.77F * me.rules().walk_speed * seconds_per_turn),
                  Pace::walk);
  }
  me.report("peek");
  return true;
}

}  // namespace

void fight(Turn& turn) {
  Player& me = turn.me;
  Opening shot = best_shot(turn);
  const bool is_ready = me.cooldown() == 0 && me.can(Melee{});
  const bool strikes = is_ready && within_melee_reach(me, turn.enemies.front());
  const bool fires = is_ready && !strikes && shot.odds.clear &&
                     shot.odds.chance >= chance_wanted(turn, shot) - 0.1F * seconds_aimed(me, shot);
  if (strikes) shot.target = turn.enemies.front();
  me.aim(shot.target, shot.part);
  if (strikes) me.melee();
  if (fires) me.shoot(turn.parameters.aim_error);
  if (!strikes && (me.cooldown() > 0 || !shot.odds.clear)) flush(turn, turn.memory.players[shot.target.id]);

  turn.life.firing_spot.reset();
  const bool is_caught_upright = shot.odds.clear && shot.attention != Attention::elsewhere &&
                                 (me.moving() || me.stance() == Stance::standing);
  const bool is_free = static_cast<bool>(me.can(Stop{}));
  const bool hides =
      is_free && is_caught_upright && !me.rules().has_objectives() && take_cover(turn, shot.target);
  if (is_free && !hides) stand_ground(turn, shot);
  if ((strikes || fires) && (!hides || shot.odds.chance >= sure_chance)) turn.life.attacked = shot.target.id;
}

bool deal_with_hidden_enemy(Turn& turn) {
  constexpr float memory_for_a_throw = 8, patience = 5;
  Player& me = turn.me;
  const std::span<Contact> enemies = turn.team(turn.foe());
  // A second of age counts for as much as 4 m of distance.
  Contact& enemy = *std::ranges::min_element(enemies, {}, [&](const Contact& contact) {
    return turn.distance(contact.player.position) + 4 * (turn.now - contact.time);
  });
  const float age = turn.now - enemy.time;
  if (turn.distance(enemy.player.position) > me.rules().sight_range + 5 || enemy.player.carries_flag)
    return false;
  if (age < memory_for_a_throw) flush(turn, enemy);
  if (me.rules().has_objectives() || age > patience ||
      (age > 1 && turn.now - turn.life.noise.time <= seconds_per_turn))
    return false;
  const bool awaits_burst = turn.now - enemy.shelled < me.rules().grenade_fuse + 2;
  if (!awaits_burst && peek(turn, enemy.player.position)) return true;

  // As the sighting ages, the enemy may have gone round.
  constexpr std::array glances{0.F, 115.F, 0.F, 0.F, -115.F, 0.F};
  const float glance =
      age > 2 ? glances.at(static_cast<std::size_t>(age / seconds_per_turn) % glances.size()) : 0;
  turn.watch(bearing(turn.here, enemy.player.position) + glance);
  me.report("ambush");
  return true;
}

bool heed_noise(Turn& turn) {
  constexpr int most_turns = 8;
  const Mark& noise = turn.life.noise;
  if (noise.time < turn.now) {
    turn.life.turns_heeding = 0;
    return false;
  }
  // Otherwise anyone could pin it down by making a din. On its way to an objective, it stops only for steps.
  const bool hurries = turn.me.moving() && turn.me.rules().has_objectives();
  if (++turn.life.turns_heeding > most_turns ||
      (hurries && turn.distance(noise.position) > noise_reach(Activity::run)))
    return false;
  turn.watch(bearing(turn.here, noise.position));
  turn.me.report("listen");
  return true;
}

}  // namespace holmgang::paintbol::commander
