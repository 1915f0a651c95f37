#include "bots/tricks.hpp"

#include <algorithm>

#include "bots/common.hpp"

namespace holmgang::paintbol {
namespace {

/// False if no enemy that could be hit is in sight.
bool shoot_on_sight(Player& me, float min_chance) {
  const std::vector<SeenPlayer> enemies = me.seen_enemies();
  const auto enemy = std::ranges::find(enemies, false, &SeenPlayer::shielded);
  if (enemy == enemies.end() || me.carries_flag()) return false;
  me.aim(*enemy);
  const std::optional<HitChance> shot = me.hit_chance(*enemy);
  if (shot && shot->clear && me.cooldown() == 0 && shot->chance >= min_chance) me.shoot();
  return true;
}

Vec3 trick_goal(Player& me, Trick trick) {
  const Mode mode = me.rules().mode;
  if (mode == Mode::deathmatch)
    return trick == Trick::hunt || trick == Trick::rush ? random_point(me) : me.position();
  const int rank = me.id() - me.rules().first_seat_of(me.team()),
            foe = static_cast<int>(other_than(me.team()));
  const auto beside = [&](const Site& site, float distance) {
    return ahead(site.position, 144.F * static_cast<float>(rank), distance);
  };
  // As many sites as it can hold: a zone each, a site of orders for two, or its own flag.
  const Site& own = nth_site_from_base(me, mode == Mode::zones    ? rank
                                           : mode == Mode::orders ? rank / holders_needed
                                                                  : 0);
  if (trick == Trick::camp_on_sites) return beside(own, 0.6F * own.radius);
  if (trick == Trick::camp_near_sites) {
    const bool must_enter =
        mode == Mode::zones && std::ranges::none_of(me.seen_sites(), [&](const SiteState& seen) {
          return seen.site == own.id && seen.owner == me.team();
        });
    return beside(own, (must_enter || (mode == Mode::orders && rank < 2) ? 0.6F : 2) * own.radius);
  }
  if (trick == Trick::hunt)
    return beside(me.sites()[me.random().below(static_cast<int>(me.sites().size()))], 0.5F * own.radius);
  if (trick == Trick::camp_at_base) {
    const Site& base = me.bases()[foe];
    return ahead(base.position,
                 bearing(base.position, own.position) + 25.F * static_cast<float>(rank % 5 - 2),
                 base.radius + 25);
  }
  if (mode == Mode::flag) return me.sites()[foe].position;
  if (trick == Trick::shout) return beside(own, 0.6F * own.radius);
  // All go round the sites together, by the clock.
  const float stay = mode == Mode::zones ? 25 : me.rules().round_time;
  return beside(nth_site_from_base(me, static_cast<int>(me.time() / stay)), 0.6F * own.radius);
}

/// While it reloads.
void throw_at_croucher(Player& me) {
  const std::optional<SeenPlayer> enemy = me.nearest_enemy();
  if (!enemy || enemy->stance != Stance::crouched || me.cooldown() == 0 || me.grenades() == 0) return;
  const float distance = me.distance_to(enemy->position), speed = me.rules().grenade_speed;
  if (distance > me.rules().grenade_radius + 4 && distance < speed * speed / gravity)
    me.throw_grenade_at(enemy->position);
}

bool flee_grenade(Player& me) {
  const float radius = me.rules().grenade_radius;
  const auto near = std::ranges::find_if(me.seen_grenades(), [&](const SeenGrenade& grenade) {
    return grenade.landed && me.distance_to(grenade.position) <= radius + 1;
  });
  return near != me.seen_grenades().end() &&
         me.move_to(
             kept_on_map(me, ahead(near->position, bearing(near->position, me.position()), radius + 3)),
             Pace::run);
}

/// Whatever its trick, it carries a flag home, and goes for one that it can take or return.
std::optional<Vec3> flag_goal(const Player& me) {
  if (me.carries_flag()) return me.sites()[static_cast<int>(me.team())].position;
  for (const SeenFlag& flag : me.seen_flags()) {
    if (flag.team != me.team() || flag.position != me.sites()[static_cast<int>(flag.team)].position)
      return flag.position;
  }
  return std::nullopt;
}

void shout_nonsense(Player& me) {
  std::vector<Item> items;
  const auto sites = static_cast<int>(me.sites().size());
  for (int index = 0; index < 4 && sites > 0; ++index) {
    items.emplace_back(Order{index % 2 == 0 ? me.team() : other_than(me.team()), me.random().below(sites)});
    items.emplace_back(SiteState{me.random().below(sites), other_than(me.team())});
  }
  // A phantom stands where the voice comes from.
  const Seat phantom = me.rules().first_seat_of(me.team()) + me.random().below(me.rules().size_of(me.team()));
  items.insert(items.begin(),
               SeenPlayer{phantom, me.team(), me.position(), 0, Stance::crouched, Activity::communicate});
  if (me.random().chance(0.5F)) std::get<SeenPlayer>(items.front()).position = random_point(me);
  if (const Communicate message{me.rules().talk_range, items}; me.can(message)) me.order(message);
}

}  // namespace

void CamperBot::act(Player& me) const {
  me.report(me.playing() ? "camp" : "disabled");
  if (!me.playing()) return;
  if (me.stance() != Stance::crouched) me.crouch();
  if (!shoot_on_sight(me, parameters.min_chance))
    me.look(me.noises().empty() ? wrap_degrees(me.facing() + 110) : me.noises().front().direction);
}

void TrickBot::Parameters::fields(Fields& f) {
  f("trick", trick).help("Where it goes");
  f("min_chance", min_chance).range(0, 1).help("The least chance at which it shoots");
}

void TrickBot::Memory::fields(Fields& f) {
  f("goal", goal).range(-largest_memory, largest_memory);
  f("wait_until", wait_until);
}

void TrickBot::act(Player& me) {
  me.report(me.playing() ? name_of(parameters.trick) : "disabled");
  if (!me.playing()) {
    memory = {};
    return;
  }
  if (parameters.trick == Trick::shout) shout_nonsense(me);
  const bool fights = shoot_on_sight(me, parameters.min_chance);
  if (fights) throw_at_croucher(me);
  if (flee_grenade(me)) memory = {.wait_until = me.time() + me.rules().grenade_fuse};
  if (me.time() < memory.wait_until) return;

  const bool wanders = parameters.trick == Trick::hunt || !me.rules().has_objectives();
  const Vec3 idea = wanders && memory.goal && me.moving() ? *memory.goal : trick_goal(me, parameters.trick);
  const Vec3 goal = kept_on_map(me, flag_goal(me).value_or(idea));
  if (!fights && me.distance_to(goal) > 1 && (me.moving() || memory.goal != goal)) {
    me.move_to(goal, Pace::run);
    memory.goal = goal;
    return;
  }
  if (me.moving()) {
    me.stop();
    memory.goal.reset();
  } else if (me.stance() != Stance::crouched) {
    me.crouch();
  }
  const auto steps =
      std::ranges::find_if(me.noises(), [](const Noise& noise) { return noise.action <= Activity::run; });
  if (!fights)
    me.look(steps != me.noises().end() && me.random().chance(0.7F) ? steps->direction
                                                                   : wrap_degrees(me.facing() + 110));
}

}  // namespace holmgang::paintbol
