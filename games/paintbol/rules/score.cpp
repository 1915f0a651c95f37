#include "rules/score.hpp"

#include <algorithm>

namespace holmgang::paintbol {
namespace {

bool are_enemies(const State& state, Seat a, Seat b) {
  return state.players[a].team != state.players[b].team;
}

HitEvent judge(const Tick& tick, const Strike& strike, Seat victim) {
  const State& state = tick.state;
  const auto is_enemy = [&](Seat seat) { return are_enemies(state, strike.attacker, seat); };
  HitEvent hit{.attacker = strike.attacker,
               .victim = victim,
               .attack = strike.attack,
               .enemies_hit = static_cast<int>(std::ranges::count_if(strike.victims, is_enemy)),
               .points = -1};
  if (!is_enemy(victim)) return hit;
  hit.stealth =
      state.tick - state.players[victim].last_saw[strike.attacker] > to_ticks(tick.rules().stealth_time);
  hit.headshot = strike.headshot;
  hit.points = (hit.stealth ? 2 : 1) * (hit.headshot ? 2 : 1);
  if (hit.enemies_hit > 1)
    hit.points *= tick.rules().multi_hit_factor * power(hit.enemies_hit, tick.rules().multi_hit_power);
  return hit;
}

void add_to(Tally& tally, const HitEvent& hit, bool on_enemy) {
  tally.hit_points += hit.points;
  if (!on_enemy) {
    ++tally.friendly_fire;
    return;
  }
  tally.shot_hits += hit.attack == Attack::shot ? 1 : 0;
  tally.melee_hits += hit.attack == Attack::melee ? 1 : 0;
  tally.grenade_hits += hit.attack == Attack::grenade ? 1 : 0;
  tally.stealth_hits += hit.stealth ? 1 : 0;
  tally.headshots += hit.headshot ? 1 : 0;
}

int accuracy_bonus(const Tally& tally) {
  if (tally.shots_fired == 0) return 0;
  if (10 * tally.shot_hits >= 9 * tally.shots_fired) return 2;
  return 10 * tally.shot_hits <= tally.shots_fired ? -2 : 0;
}

}  // namespace

std::vector<Seat> credit(const Tick& tick, std::vector<Strike> strikes) {
  std::vector<HitEvent> hits;
  for (Strike& strike : strikes) {
    std::erase_if(strike.victims, [&](Seat victim) { return tick.state.players[victim].shielded; });
    bool multiple = false;
    for (const Seat victim : strike.victims) {
      const HitEvent hit = judge(tick, strike, victim);
      multiple = hit.enemies_hit > 1;
      const auto same = std::ranges::find_if(hits, [&](const HitEvent& other) {
        return other.attacker == hit.attacker && other.victim == victim;
      });
      if (same == hits.end()) {
        hits.push_back(hit);
      } else if (hit.points > same->points) {
        *same = hit;
      }
    }
    tick.state.players[strike.attacker].tally.multi_kills += multiple ? 1 : 0;
  }
  std::vector<Seat> victims;
  for (HitEvent& hit : hits) {
    if (tick.rules().has_objectives()) hit.points = 0;
    add_to(tick.state.players[hit.attacker].tally, hit, are_enemies(tick.state, hit.attacker, hit.victim));
    tick.events.emplace_back(hit);
    if (std::ranges::find(victims, hit.victim) == victims.end()) victims.push_back(hit.victim);
  }
  std::ranges::sort(victims);
  return victims;
}

std::optional<Ending> find_ending(const State& state, const Setup& setup) {
  std::array<bool, 2> remains{};
  for (const Avatar& player : state.players)
    remains[static_cast<int>(player.team)] |= player.status != Status::out;
  if (remains[0] != remains[1]) return Ending{"elimination", remains[0] ? 0 : 1};
  if (remains[0] && state.tick < to_ticks(setup.rules.time_limit)) return std::nullopt;

  std::array<double, 2> scores{};
  for (Seat seat = 0; seat < state.seats(); ++seat)
    scores[setup.layout.team_of_seat[seat]] += PaintBol::score(state, setup, seat);
  Ending ending{remains[0] ? "time_limit" : "mutual_elimination", std::nullopt};
  if (scores[0] != scores[1]) ending.winner = scores[0] > scores[1] ? 0 : 1;
  return ending;
}

Stats PaintBol::stats(const State& state, const Setup& setup, Seat seat) {
  const Avatar& player = state.players[seat];
  const Tally& tally = player.tally;
  Stats all{.tally = tally,
            .lives_taken = tally.melee_hits + tally.shot_hits + tally.grenade_hits,
            .lives_left = player.lives,
            .grenades_left = player.grenades,
            .objectives = player.objectives};
  if (setup.rules.has_objectives()) return all;
  all.bonus_lives = player.lives == setup.rules.lives ? 2 : std::min(player.lives, 1);
  all.bonus_grenades = player.grenades > 0 ? 2 : 0;
  all.bonus_accuracy = accuracy_bonus(tally);
  all.bonus_variety = std::min({tally.melee_hits, tally.shot_hits, tally.grenade_hits});
  return all;
}

double PaintBol::score(const State& state, const Setup& setup, Seat seat) {
  if (setup.rules.has_objectives()) return state.players[seat].objectives.points;
  const Stats all = stats(state, setup, seat);
  return all.tally.hit_points + all.bonus_lives + all.bonus_grenades + all.bonus_accuracy + all.bonus_variety;
}

void Stats::fields(Fields& f) {
  f("lives_taken", lives_taken).help("Enemies hit");
  f("lives_left", lives_left).help("Own lives left");
  f("grenades_left", grenades_left).help("Grenades left");
  tally.fields(f);
  f("bonus_lives", bonus_lives).help("2 with all lives left, 1 with some");
  f("bonus_grenades", bonus_grenades).help("2 with any grenade left");
  f("bonus_accuracy", bonus_accuracy).help("2 if at least 90% of shots hit, -2 if at most 10%");
  f("bonus_variety", bonus_variety).help("The least of melee, shot and grenade hits");
  objectives.fields(f);
}

}  // namespace holmgang::paintbol
