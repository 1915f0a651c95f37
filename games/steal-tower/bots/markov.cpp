#include "bots/markov.hpp"

#include "bots/common.hpp"

namespace holmgang::steal_tower {
namespace {

struct MarkovTurn {
  Player& me;
  const MarkovBot::Parameters& parameters;
  MarkovBot::Memory& memory;
  bool has_news = false;  ///< It has just picked up, stolen or unloaded.
};

/// Times are whole turns, and this keeps rounding from adding one.
bool has_passed(float elapsed, float wanted) { return elapsed + 0.01F >= wanted; }

bool draws_a_pause(MarkovTurn& turn) {
  Player& me = turn.me;
  // Unloading and stealing end in a draw of their own.
  if (!turn.has_news &&
      (is_working(me) || !has_passed(me.time() - turn.memory.last_draw, turn.parameters.draw_interval)))
    return false;
  turn.memory.last_draw = me.time();
  return me.random().chance(turn.parameters.idle_chance);
}

/// Keeps the target for as long as it has something to give, or else chooses the nearest.
bool finds_target(MarkovTurn& turn) {
  std::optional<Site>& target = turn.memory.target;
  if (!turn.has_news && target && offers(turn.me, *target)) return true;
  const std::optional<Trip> trip = turn.me.nearest(targets_for(turn.me), partial_paths);
  target = trip ? std::optional(trip->site) : std::nullopt;
  return target.has_value();
}

bool has_rested(const MarkovTurn& turn) {
  return has_passed(static_cast<float>(turn.memory.machine.updates * ticks_per_turn) / ticks_per_second,
                    turn.parameters.idle_time);
}

bool should_go_home(const Player& me) {
  if (me.full() || me.load() == 0) return me.full();
  const std::optional<Trip> log = me.nearest(me.logs(), partial_paths);
  return !log || me.path_to(me.home().position, partial_paths).length < log->length;
}

ai::StateMachine<MarkovState, MarkovTurn> markov_machine() {
  using enum MarkovState;
  ai::StateMachine<MarkovState, MarkovTurn> machine;
  machine.transition({go_to, go_to_warehouse}, idle, draws_a_pause)
      .transition({go_to}, go_to_warehouse, [](MarkovTurn& turn) { return turn.me.full(); })
      .transition({go_to}, idle, [](MarkovTurn& turn) { return !finds_target(turn); })
      .transition({idle}, go_to_warehouse,
                  [](MarkovTurn& turn) { return has_rested(turn) && should_go_home(turn.me); })
      .transition({idle}, go_to, [](MarkovTurn& turn) { return has_rested(turn) && finds_target(turn); })
      .transition({go_to_warehouse}, go_to,
                  [](MarkovTurn& turn) { return turn.me.load() == 0 && finds_target(turn); })
      .transition({go_to_warehouse}, idle, [](MarkovTurn& turn) { return turn.me.load() == 0; });

  machine
      .during(go_to, [](MarkovTurn& turn) { head_for(turn.me, turn.memory.target.value_or(turn.me.home())); })
      .during(go_to_warehouse, [](MarkovTurn& turn) { head_for(turn.me, turn.me.home()); })
      .during(idle, [](MarkovTurn& turn) {
        if (turn.me.moving()) turn.me.stop();
        turn.memory.target.reset();
        turn.memory.last_draw = turn.me.time() + static_cast<float>(ticks_per_turn) / ticks_per_second;
      });
  return machine;
}

}  // namespace

void MarkovBot::act(Player& me) {
  static const auto machine = markov_machine();
  const int deeds = deeds_of(me);
  MarkovTurn turn{me, parameters, memory, std::exchange(memory.deeds, deeds) != deeds};
  machine.update(memory.machine, turn);
  me.report(name_of(memory.machine.state));
}

void MarkovBot::finish(Player& me) {
  memory.machine = {me.won() ? MarkovState::win : MarkovState::lose};
  me.report(name_of(memory.machine.state));
}

}  // namespace holmgang::steal_tower
