#include "holmgang/ai/q_learning.hpp"

#include <algorithm>
#include <cmath>

namespace holmgang::ai {
namespace {

/// The possible action with the highest score, which is asked for once each. Ties are drawn by lot.
int best_action_by(const Knowledge& known, Dilemma dilemma, Random& random, const auto& score_of) {
  int best = 0, ties = 0;
  float highest = -HUGE_VALF;
  for (int action = 0; action < known.lessons.actions; ++action) {
    if (!dilemma.allows(action)) continue;
    const float score = score_of(known.at(dilemma.situation, action));
    if (score < highest) continue;
    ties = score > highest ? 1 : ties + 1;
    highest = score;
    if (ties == 1 || random.below(ties) == 0) best = action;
  }
  return best;
}

void learn_from_latest(const QLearning& parts, QMemory& memory, float reward, std::optional<Dilemma> next) {
  if (!memory.latest) return;
  const float worth = parts.critic.judge({parts.table, memory.lessons}, reward, next);
  Learner::learn(memory.lessons, *memory.latest, worth);
  memory.latest.reset();
}

}  // namespace

void Decision::fields(Fields& f) {
  f("situation", situation).range(0, 1'000'000);
  f("action", action).range(0, 1000);
}

QTable::Cell Knowledge::at(int situation, int action) const {
  const QTable::Cell lesson = lessons.at(situation, action);
  return table == nullptr ? lesson : table->blend(table->at(situation, action), lesson);
}

int Actor::choose(const Knowledge& known, Dilemma dilemma, Random& random) {
  return best_action_by(known, dilemma, random, [](QTable::Cell cell) { return cell.value; });
}

float Critic::judge(const Knowledge& known, float reward, std::optional<Dilemma> next) const {
  if (!next) return reward;
  float highest = -HUGE_VALF;
  for (int action = 0; action < known.lessons.actions; ++action) {
    if (next->allows(action)) highest = std::max(highest, known.at(next->situation, action).value);
  }
  return reward + discount * highest;
}

void Learner::learn(QTable& lessons, Decision decision, float worth) {
  lessons.add(decision.situation, decision.action, {worth, 1});
}

std::optional<int> Curiosity::suggest(const Knowledge& known, Dilemma dilemma, Random& random) const {
  float tries = 0;
  for (int action = 0; action < known.lessons.actions; ++action)
    tries += static_cast<float>(known.at(dilemma.situation, action).tries);
  const float newness =
      novelty == 0 ? 0 : static_cast<float>(novelty) / (static_cast<float>(novelty) + tries);
  if (!random.chance(least + (1 - least) * newness)) return std::nullopt;
  return best_action_by(known, dilemma, random, [&](QTable::Cell cell) {
    return random.uniform() / static_cast<float>(1 + cell.tries);
  });
}

void QMemory::fields(Fields& f) {
  f("lessons", lessons);
  f("latest", latest);
}

int QLearning::decide(QMemory& memory, float reward, Dilemma dilemma, Random& random) const {
  learn_from_latest(*this, memory, reward, dilemma);
  const Knowledge known{table, memory.lessons};
  const std::optional<int> experiment = curiosity.suggest(known, dilemma, random);
  const int action = experiment ? *experiment : Actor::choose(known, dilemma, random);
  memory.latest = {dilemma.situation, action};
  return action;
}

void QLearning::conclude(QMemory& memory, float reward) const {
  learn_from_latest(*this, memory, reward, std::nullopt);
}

}  // namespace holmgang::ai
