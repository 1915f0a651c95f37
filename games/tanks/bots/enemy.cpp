#include "bots/enemy.hpp"

namespace holmgang::tanks {
namespace {

constexpr float chase_range = 30;
constexpr float attack_range = 20;
/// Percentages of full health.
constexpr int retreat_below = 20;
constexpr int return_above = 60;
/// For so many seconds after a hit, no foe is too far to go after.
constexpr float awake_time = 10;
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

struct Breed {
  EnemyState first_state;
  Handicap handicap;
  std::optional<float> find_range;
};

Breed breed_of(Level level, const EnemyBot::Parameters& chosen) {
  constexpr std::array<Breed, 3> breeds{{{EnemyState::stay, {2, 12}, std::nullopt},
                                         {EnemyState::find, {0.6F, 5}, 500},
                                         {EnemyState::bezier, {0.4F, 3}, 50}}};
  Breed breed = breeds.at(static_cast<std::size_t>(level));
  breed.handicap = {chosen.reaction_time.value_or(breed.handicap.reaction_time),
                    chosen.aim_error.value_or(breed.handicap.aim_error)};
  if (breed.find_range && chosen.find_range) breed.find_range = chosen.find_range;
  return breed;
}

}  // namespace

void EnemyBot::act(Player& me) {
  const SeenTank& tank = me.self();
  const Breed breed = breed_of(tank.level, parameters);
  const Situation situation = memory.crew.look(me, breed.handicap);
  if (situation.new_tank) {
    memory.machine = {breed.first_state};
    memory.turns_since_toss = 0;
  } else {
    memory.turns_since_toss = (memory.turns_since_toss + 1) % turns_per_toss;
    const std::optional<float> hit_at = me.observation().hit_at;
    const EnemyTurn turn{.tank = tank,
                         .situation = situation,
                         .find_range = breed.find_range,
                         .can_launch = me.can_launch(),
                         .awake = hit_at && me.time() < *hit_at + awake_time,
                         .settled = memory.machine.updates >= turns_to_settle,
                         .heads = memory.turns_since_toss == 0 && me.random().chance(0.5F)};
    static const auto machine = enemy_machine();
    machine.update(memory.machine, turn);
  }
  memory.crew.perform(me, breed.handicap, situation, memory.machine.state);
}

}  // namespace holmgang::tanks
