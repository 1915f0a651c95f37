#include <algorithm>
#include <cmath>

#include "bots/commander/commander.hpp"

// A shot needs time to steady, and losing sight of the target loses that time. So it takes its time only when
// it is unseen. Otherwise it fires at once, hides, and leaves an enemy who stays put to a grenade.
namespace holmgang::paintbol::commander {
namespace {

/// Clear of a burst by this much.
constexpr float safety_margin = 2;
/// From this chance on, an enemy who is gone next turn is taken to be hit, even if the shooter hid.
constexpr float near_certain = 0.7F;

enum class Regard : std::uint8_t { elsewhere, facing, aiming };

struct Shot {
  SeenPlayer target;
  BodyPart part = BodyPart::chest;
  HitChance odds;
  Regard regard = Regard::elsewhere;
};

Regard regard_of(const Turn& turn, const SeenPlayer& enemy) {
  if (enemy.carries_flag) return Regard::elsewhere;
  const float off = std::abs(wrap_degrees(bearing(enemy.position, turn.here) - enemy.facing));
  // One who aims faces its target exactly.
  if (enemy.action == Activity::aim || enemy.action == Activity::shoot)
    return off < 1 ? Regard::aiming : Regard::elsewhere;
  return off < turn.me.rules().field_of_view / 2 ? Regard::facing : Regard::elsewhere;
}

/// The surest hit on the most dangerous enemy. In a deathmatch a headshot counts double.
Shot best_shot(const Turn& turn) {
  const Player& me = turn.me;
  Shot best{turn.enemies.front()};
  float most = -1;
  for (const SeenPlayer& enemy :
       std::span(turn.enemies).first(std::min<std::size_t>(turn.enemies.size(), 3))) {
    const Regard regard = regard_of(turn, enemy);
    for (const BodyPart part : {BodyPart::chest, BodyPart::head}) {
      const HitChance odds = me.hit_chance(enemy, part).value_or(HitChance{});
      const float gain = odds.chance + (me.rules().has_objectives() ? 0 : turn.k().head * odds.headshot);
      const float worth =
          odds.clear ? 1 + gain * (1 + 0.3F * static_cast<float>(regard) + (enemy.carries_flag ? 1.F : 0.F))
                     : 0;
      if (worth > most) {
        most = worth;
        best = {enemy, part, odds, regard};
      }
      if (odds.clear && me.rules().has_objectives()) break;
    }
  }
  return best;
}

float seconds_aimed(const Player& me, const Shot& shot) {
  return me.aiming() && me.aiming()->target == shot.target.id ? me.aiming()->time : 0;
}

bool should_fire(const Turn& turn, const Shot& shot) {
  const Tuning& k = turn.k();
  const std::array least{k.fire_unseen, k.fire_faced, k.fire_aimed};
  const float needed =
      turn.me.shielded() ? 0.8F
      : turn.me.concealed() && turn.distance(shot.target.position) > turn.me.rules().concealed_beyond
          ? k.fire_concealed
          : least.at(static_cast<std::size_t>(shot.regard));
  return turn.me.cooldown() == 0 && shot.odds.clear &&
         shot.odds.chance >= needed - k.fire_decay * seconds_aimed(turn.me, shot);
}

/// Gets out of the enemy's sight by the next turn, if it can.
bool take_cover(Turn& turn, const SeenPlayer& enemy) {
  Player& me = turn.me;
  const float dash = seconds_per_turn * me.rules().run_speed, distance = turn.distance(enemy.position);
  const auto hide_at = [&](Vec3 place, Pace pace) {
    turn.life.firing_spot = turn.here;
    turn.head_for(place, pace);
    me.report("hide");
    return true;
  };
  if (distance + 0.8F * dash > me.rules().sight_range && !me.rules().has_objectives())
    return hide_at(ahead(turn.here, bearing(enemy.position, turn.here), dash), Pace::run);
  if (!turn.parameters.terrain || distance < turn.k().hide_beyond) return false;
  // Had the enemy been able to see it there, it would have seen the enemy.
  const std::optional<Vec3> back = turn.life.unseen_spot;
  if (turn.k().backs > 0 && back && turn.distance(*back) > 0.5F && turn.distance(*back) < dash + 0.1F &&
      std::abs(wrap_degrees(bearing(*back, enemy.position) - turn.life.unseen_facing)) <
          me.rules().field_of_view / 2)
    return hide_at(*back, Pace::run);
  if (const auto low =
          me.hiding_place(enemy.position, seconds_per_turn * me.rules().crouch_speed, Stance::crouched))
    return hide_at(low->position, Pace::crouch);
  if (turn.k().dashes == 0) return false;
  const auto place = me.hiding_place(enemy.position, dash);
  return place && hide_at(place->position, Pace::run);
}

/// Crouches, unless the ground would then take its shot. If the line stays blocked, it steps aside.
void stand_ground(Turn& turn, const Shot& shot) {
  Player& me = turn.me;
  me.report("fight");
  if (!shot.odds.clear && seconds_aimed(me, shot) > 1) {
    turn.head_for(ahead(turn.here, bearing(turn.here, shot.target.position) + 50, 4), Pace::walk, 3);
    return;
  }
  const Vec3 low_eyes = raised(turn.here, height_of(BodyPart::head, Stance::crouched));
  const Vec3 aim = raised(shot.target.position, height_of(shot.part, shot.target.stance));
  const std::optional<Line> line =
      turn.parameters.terrain && turn.k().stands > 0 ? me.line(low_eyes, aim) : std::nullopt;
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

bool flush(Turn& turn, Contact& enemy) {
  if (turn.distance(enemy.player.position) > turn.k().flush_far || enemy.still_for < turn.k().throw_still ||
      turn.now - enemy.shelled < turn.k().throw_pause || !lob(turn, enemy.player.position))
    return false;
  enemy.shelled = turn.now;
  return true;
}

/// Steps out on the side where it last fired: half forwards, because a player faces its way.
bool peek(Turn& turn, Vec3 enemy) {
  Player& me = turn.me;
  const std::optional<Vec3> spot = turn.life.firing_spot;
  if (!spot || me.cooldown() > seconds_per_turn ||
      turn.now - turn.memory.last_contact < turn.k().peek_after || turn.distance(enemy) < turn.k().least_peek)
    return false;
  turn.life.firing_spot.reset();
  const float towards = bearing(turn.here, enemy),
              beyond_sight = turn.distance(enemy) - me.rules().sight_range;
  if (beyond_sight > 0) {
    turn.head_for(ahead(turn.here, towards, beyond_sight + 0.3F), Pace::run);
  } else if (turn.k().backs > 0 && turn.distance(*spot) > 0.5F &&
             std::abs(wrap_degrees(bearing(turn.here, *spot) - towards)) < me.rules().field_of_view / 2) {
    turn.head_for(*spot, Pace::walk);
  } else {
    const float slant =
        std::copysign(0.42F * me.rules().field_of_view, wrap_degrees(bearing(turn.here, *spot) - towards));
    turn.head_for(ahead(turn.here, towards + slant, 0.77F * me.rules().walk_speed * seconds_per_turn),
                  Pace::walk);
  }
  me.report("peek");
  return true;
}

/// Whether the ground lets the throw through, judged at three points of its arc.
bool clears_ground(const Turn& turn, Vec3 target, float angle) {
  const Vec3 from = turn.me.eyes(), span = target - from;
  const float bulge = turn.distance(target) * sin_degrees(angle) / cos_degrees(angle) - span.y;
  Vec3 last = from;
  for (const float share : {0.1F, 0.3F, 0.6F, 0.9F}) {
    const Vec3 next = raised(from + span * share, bulge * share * (1 - share));
    if (const std::optional<Line> line = turn.me.line(std::exchange(last, next), next); line && !line->clear)
      return false;
  }
  return true;
}

/// Whether it passes the objects in sight, taken as a trunk below a crown. One that is met drops the grenade.
bool clears_objects(const Turn& turn, Vec3 target, float angle) {
  const Vec3 from = turn.me.eyes(), span = target - from;
  const float distance = turn.distance(target),
              bulge = distance * sin_degrees(angle) / cos_degrees(angle) - span.y;
  return std::ranges::none_of(turn.me.seen_objects(), [&](const SeenObject& object) {
    const Vec2 offset = on_ground(object.position - from);
    const float share = glm::dot(offset, on_ground(span)) / (distance * distance);
    if (share < 0 || (1 - share) * distance < turn.me.rules().grenade_radius / 2) return false;
    const float height = from.y + span.y * share + bulge * share * (1 - share) - object.position.y;
    const bool is_below_crown =
        object.kind == ObjectKind::tree && height < 0.25F * object.size.y && share * distance > 10;
    const float radius = is_below_crown ? 0.6F : 0.5F * std::max(object.size.x, object.size.z);
    return height < object.size.y && std::abs(cross(on_ground(span), offset)) < radius * distance;
  });
}

}  // namespace

bool lob(Turn& turn, Vec3 target) {
  Player& me = turn.me;
  const Rules& rules = me.rules();
  const float distance = turn.distance(target), unsafe = rules.grenade_radius + safety_margin;
  if (me.grenades() <= (rules.has_objectives() ? 0 : static_cast<int>(turn.k().keep)) || distance < unsafe ||
      turn.ally_near(target, unsafe + safety_margin) || !me.can(ThrowGrenade{}))
    return false;
  // It cannot judge a throw past objects that it does not see.
  if (std::abs(wrap_degrees(bearing(turn.here, target) - me.facing())) > rules.field_of_view / 3)
    return false;
  // Low throws land sooner and pass under crowns.
  for (const float angle : {10.F, 18.F, 28.F, 42.F, 60.F}) {
    const float cosine = cos_degrees(angle),
                drop = distance * sin_degrees(angle) / cosine - (target.y - me.eyes().y);
    if (drop <= 0) continue;
    const float force = distance / cosine * std::sqrt(gravity / (2 * drop)) / rules.grenade_speed;
    if (force > 1 || (turn.parameters.terrain && !clears_ground(turn, target, angle)) ||
        !clears_objects(turn, target, angle))
      continue;
    me.throw_grenade(bearing(turn.here, target), angle, force);
    turn.life.thrown = turn.now;
    turn.life.grenades.push_back(
        {target, turn.now + distance / (cosine * force * rules.grenade_speed) + rules.grenade_fuse});
    return true;
  }
  return false;
}

bool dodge_grenade(Turn& turn) {
  const float unsafe = turn.me.rules().grenade_radius + safety_margin / 2;
  const auto near = std::ranges::find_if(
      turn.life.grenades, [&](const Mark& grenade) { return turn.distance(grenade.position) < unsafe; });
  if (near == turn.life.grenades.end() || turn.me.shielded()) return false;
  turn.head_for(ahead(near->position, bearing(near->position, turn.here), unsafe + safety_margin), Pace::run,
                1);
  turn.me.report("dodge");
  return true;
}

void fight(Turn& turn) {
  Player& me = turn.me;
  Shot shot = best_shot(turn);
  const bool strikes = me.cooldown() == 0 && within_melee_reach(me, turn.enemies.front());
  const bool fires = !strikes && should_fire(turn, shot);
  if (strikes) shot.target = turn.enemies.front();
  me.aim(shot.target, shot.part);
  if (strikes) me.melee();
  if (fires) me.shoot(turn.parameters.aim_error);
  if (!strikes && !fires && (me.cooldown() > 0 || !shot.odds.clear))
    flush(turn, turn.memory.players[shot.target.id]);

  turn.life.firing_spot.reset();
  const bool is_exposed = !me.shielded() && shot.odds.clear && shot.regard != Regard::elsewhere;
  const float policy = me.rules().has_objectives() ? turn.k().hides : turn.k().hides_dm;
  const bool is_low = me.stance() == Stance::crouched && !me.moving() && turn.k().hides_still == 0;
  const bool wants_cover =
      is_exposed && !is_low && (policy >= 1 || (policy >= 0.5F && (fires || me.cooldown() > 0)));
  const bool is_free = static_cast<bool>(me.can(Stop{}));
  const bool stalks = turn.k().stalk > 0 && !me.rules().has_objectives() &&
                      shot.target.stance == Stance::crouched &&
                      me.grenades() > static_cast<int>(turn.k().keep) &&
                      turn.distance(shot.target.position) < turn.k().stalk_far && shot.odds.chance < 0.6F;
  const bool hides = is_free && (wants_cover || stalks) && take_cover(turn, shot.target);
  if (is_free && !hides) stand_ground(turn, shot);
  if ((strikes || fires) && (!hides || shot.odds.chance >= near_certain)) turn.life.attacked = shot.target.id;
}

bool deal_with_hidden_enemy(Turn& turn) {
  Player& me = turn.me;
  const std::span<Contact> enemies = turn.team(turn.foe());
  // A second of age counts for as much as 4 m of distance.
  Contact& enemy = *std::ranges::min_element(enemies, {}, [&](const Contact& contact) {
    return turn.distance(contact.player.position) + 4 * (turn.now - contact.time);
  });
  const float age = turn.now - enemy.time;
  if (turn.distance(enemy.player.position) > me.rules().sight_range + 5 || enemy.player.carries_flag)
    return false;
  if (age < turn.k().throw_memory) flush(turn, enemy);
  const bool awaits_burst = turn.now - enemy.shelled < me.rules().grenade_fuse + 2;
  const float patience = me.rules().has_objectives() ? turn.k().wait : turn.k().wait_dm;
  if (age > patience || (age > 1 && turn.now - turn.life.noise.time <= seconds_per_turn)) return false;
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
  if (turn.now - noise.time >= turn.k().heed) {
    turn.life.turns_heeding = 0;
    return false;
  }
  // Otherwise anyone could pin it down by making a din. On its way, it stops only for what is near.
  if (++turn.life.turns_heeding > most_turns ||
      (turn.me.moving() && turn.me.rules().has_objectives() && turn.distance(noise.position) > 30))
    return false;
  turn.watch(bearing(turn.here, noise.position));
  turn.me.report("listen");
  return true;
}

}  // namespace holmgang::paintbol::commander
