#include "bots/learner.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace holmgang::tanks {
namespace {

// Rewards, in shells that hit.
constexpr float reward_per_damage = 0.1F;
constexpr float reward_per_death = -5;
constexpr float reward_for_winning = 5;
/// Without it, waiting and hunting would look alike until the foe is in range.
constexpr float reward_per_metre_closed = 0.03F;

/// How many of the ascending bounds the value has reached.
int band_among(float value, std::initializer_list<float> bounds) {
  return static_cast<int>(std::ranges::upper_bound(bounds, value) - bounds.begin());
}

/// Changing what a situation's number means needs a new scheme in `blank_table`.
ai::Dilemma dilemma_of(const Player& me, const Situation& situation) {
  const SeenTank &tank = me.self(), &foe = *situation.foe;
  const bool missile_flying = std::ranges::find(me.observation().missiles, me.id(), &SeenMissile::seat) !=
                              me.observation().missiles.end();
  const float off_course = std::abs(wrap_degrees(bearing(tank.position, foe.position) - tank.facing));

  ai::Dilemma dilemma;
  const auto tell_apart = [&](int cases, int which) {
    dilemma.situation = dilemma.situation * cases + which;
  };
  tell_apart(6, band_among(situation.distance, {12, 20, 28, 38, 58}));
  tell_apart(2, situation.line.clear ? 1 : 0);
  tell_apart(2, off_course < 30 ? 1 : 0);
  tell_apart(
      3, band_among(static_cast<float>(tank.health) / static_cast<float>(tank.full_health), {0.25F, 0.6F}));
  tell_apart(2, foe.health < tank.health ? 1 : 0);
  tell_apart(3, missile_flying ? 2 : static_cast<int>(me.can_launch()));
  if (!me.can_launch()) dilemma.possible &= ~(std::uint64_t{1} << static_cast<unsigned>(EnemyState::bezier));
  return dilemma;
}

float merit_of_tally(const Player& me) {
  const Tally& tally = me.observation().tally;
  return reward_per_damage * static_cast<float>(tally.damage_dealt - tally.damage_taken) +
         reward_per_death * static_cast<float>(tally.deaths);
}

float distance_to_close(const Player& me, const Situation& situation) {
  return std::max(situation.distance - 0.75F * me.rules().shell_range(), 0.F);
}

ai::QLearning learning_by(const LearnerBot::Parameters& parameters) {
  return {parameters.table ? &*parameters.table : nullptr, {parameters.discount}, {parameters.curiosity}};
}

}  // namespace

ai::QTable LearnerBot::blank_table() {
  return {.scheme = "tanks/learner/1", .actions = names_of(EnemyState{}).size(), .span = 300};
}

TrainingPlan LearnerBot::training() {
  return {.rules = {{"mode", "duel"}},
          .opponents = {"learner", "beginner", "intermediate", "advanced"},
          .matches = 1024};
}

void LearnerBot::act(Player& me) {
  if (parameters.table && !parameters.table->fits(memory.study.lessons))
    throw std::invalid_argument("its table was learned by another version of the agent");
  const Situation situation = memory.crew.look(me, parameters.handicap);
  const ai::QLearning learning = learning_by(parameters);
  const auto take_reward = [&] {
    const float merit = merit_of_tally(me);
    return merit - std::exchange(memory.merit, merit);
  };
  // A destroyed tank is not asked, so its seat learns of the end from its next tank.
  if (situation.new_tank || situation.foe == nullptr) {
    learning.conclude(memory.study, take_reward());
    memory.state = EnemyState::stay;
    memory.turns_left = 0;
  }
  const bool has_launched = memory.state == EnemyState::bezier && !me.can_launch();
  if (situation.foe != nullptr && (memory.turns_left == 0 || has_launched)) {
    const ai::Dilemma dilemma = dilemma_of(me, situation);
    const float gap = distance_to_close(me, situation);
    const float reward = take_reward() + reward_per_metre_closed * (std::exchange(memory.gap, gap) - gap);
    memory.state = static_cast<EnemyState>(
        parameters.learning
            ? learning.decide(memory.study, reward, dilemma, me.random())
            : ai::Actor::choose({learning.table, memory.study.lessons}, dilemma, me.random()));
    memory.turns_left = turns_per_decision;
  }
  memory.turns_left = std::max(memory.turns_left - 1, 0);
  memory.crew.perform(me, parameters.handicap, situation, memory.state);
}

void LearnerBot::finish(Player& me) {
  const float reward = merit_of_tally(me) - memory.merit + (me.won() ? reward_for_winning : 0);
  learning_by(parameters).conclude(memory.study, reward);
}

}  // namespace holmgang::tanks
