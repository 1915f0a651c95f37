#include "games/tanks/bots/enemy.hpp"

namespace holmgang::tanks {
namespace {

constexpr float chase_range = 30;
constexpr float attack_range = 20;
/// Percentages of full health.
constexpr int retreat_below = 20;
constexpr int return_above = 60;
/// For so many seconds after a hit, no foe is too far to go after.
constexpr float awake_time = 10;
constexpr int turns_per_toss = ticks_per_second / ticks_per_turn;
/// A line can open and close from one turn to the next, so a state lasts this long before a line ends it.
constexpr int turns_to_settle = 5;

struct EnemyTurn {
  const SeenTank& tank;
  const Situation& situation;
  std::optional<float> find_range;  ///< None without Find.
  bool can_launch = false;
  bool awake = false;
  bool settled = false;
  bool heads = false;  ///< A coin was tossed on this turn, and says to change.

  bool within(float range) const { return situation.distance < range; }
  bool beyond(float range) const { return situation.distance > range + range_margin; }
  bool would_find() const { return find_range && (awake || within(*find_range)); }
};

ai::StateMachine<EnemyState, const EnemyTurn> enemy_machine() {
  using enum EnemyState;
  using Turn = const EnemyTurn&;
  ai::StateMachine<EnemyState, const EnemyTurn> machine;
  machine
      .transition_from_any(retreat,
                           [](Turn t) { return 100 * t.tank.health < retreat_below * t.tank.full_health; })
      .transition({retreat}, stay,
                  [](Turn t) { return 100 * t.tank.health > return_above * t.tank.full_health; })
      .transition({stay}, chase, [](Turn t) { return t.within(chase_range) || (t.awake && !t.find_range); })
      .transition({stay}, find, [](Turn t) { return t.would_find(); })
      .transition({chase, find}, attack,
                  [](Turn t) { return t.within(attack_range) && t.situation.line.clear; })
      .transition({chase}, find,
                  [](Turn t) {
                    return t.would_find() &&
                           (t.beyond(chase_range) || (t.settled && !t.situation.line.drivable));
                  })
      .transition({chase}, stay, [](Turn t) { return t.beyond(chase_range) && !t.awake; })
      .transition({attack}, chase,
                  [](Turn t) { return t.beyond(attack_range) || (t.settled && !t.situation.line.clear); })
      .transition({find}, chase,
                  [](Turn t) { return t.within(chase_range) && t.settled && t.situation.line.drivable; })
      .transition({find}, stay, [](Turn t) { return t.beyond(t.find_range.value_or(0)) && !t.awake; })
      .transition({find}, bezier, [](Turn t) { return t.heads && t.can_launch; })
      .transition({bezier}, find, [](Turn t) { return t.heads; });
  return machine;
}

EnemyState first_state_of(Level level) {
  if (level == Level::beginner) return EnemyState::stay;
  return level == Level::advanced ? EnemyState::bezier : EnemyState::find;
}

std::optional<float> find_range_of(Level level, std::optional<float> chosen) {
  if (level == Level::beginner) return std::nullopt;
  return chosen.value_or(level == Level::advanced ? 50.F : 500.F);
}

}  // namespace

void EnemyBot::Parameters::fields(Fields& f) {
  handicap.fields(f);
  f("find_range", find_range)
      .range(0, 10000)
      .unit("m")
      .help("Within which it follows a path to a foe; by default 500 if intermediate, 50 if advanced");
}

void EnemyBot::Memory::fields(Fields& f) {
  f("machine", machine);
  f("crew", crew);
  f("turns_since_toss", turns_since_toss).range(0, turns_per_toss);
}

void EnemyBot::act(Player& me) {
  const Situation situation = memory.crew.look(me, parameters.handicap);
  const SeenTank& tank = me.self();
  if (situation.new_tank) {
    memory.machine = {first_state_of(tank.level)};
    memory.turns_since_toss = 0;
  } else {
    memory.turns_since_toss = (memory.turns_since_toss + 1) % turns_per_toss;
    const std::optional<float> hit_at = me.observation().hit_at;
    const EnemyTurn turn{.tank = tank,
                         .situation = situation,
                         .find_range = find_range_of(tank.level, parameters.find_range),
                         .can_launch = me.can_launch(),
                         .awake = hit_at && me.time() < *hit_at + awake_time,
                         .settled = memory.machine.updates >= turns_to_settle,
                         .heads = memory.turns_since_toss == 0 && me.random().chance(0.5F)};
    static const auto machine = enemy_machine();
    machine.update(memory.machine, turn);
  }
  memory.crew.perform(me, parameters.handicap, situation, memory.machine.state);
}

}  // namespace holmgang::tanks
