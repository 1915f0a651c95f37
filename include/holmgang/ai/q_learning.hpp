#pragma once

#include <cstdint>
#include <optional>

#include "holmgang/ai/q_table.hpp"
#include "holmgang/core/random.hpp"

// Tabular Q-learning in four parts: the Actor chooses, Curiosity overrules it now and then, the Critic says
// what a choice turned out to be worth, and the Learner notes that. QLearning puts them together. All chance
// comes from the caller's stream.
namespace holmgang::ai {

/// A moment at which an action must be chosen.
struct Dilemma {
  int situation = 0;
  /// A bit for each action that is possible; at least one. Actions past the 64th always are.
  std::uint64_t possible = ~std::uint64_t{0};

  bool allows(int action) const { return action >= 64 || ((possible >> action) & 1U) != 0; }
};

struct Decision {
  int situation = 0, action = 0;
  void fields(Fields& f);
};

/// A table that stays as it is, seen together with the lessons taken since.
struct Knowledge {
  const QTable* table = nullptr;  ///< Null for none. It must fit the lessons.
  const QTable& lessons;

  QTable::Cell at(int situation, int action) const;
};

struct Actor {
  /// The action that is worth most. Ties are drawn by lot, so with an empty table all are equally likely.
  static int choose(const Knowledge& known, Dilemma dilemma, Random& random);
};

struct Critic {
  float discount = 0.9F;  ///< What a reward keeps of its worth for each decision that it lies ahead.

  /// The reward, and the discounted worth of the best action in what came next, if anything did.
  float judge(const Knowledge& known, float reward, std::optional<Dilemma> next) const;
};

struct Learner {
  /// Moves the decision's value toward `worth`, by less as its tries grow.
  static void learn(QTable& lessons, Decision decision, float worth);
};

struct Curiosity {
  float least = 0.1F;  ///< The chance of an experiment in a situation that it knows well.
  int novelty = 20;    ///< The tries of a situation after which half of its further appeal is gone.

  /// An action to try whatever it seems to be worth, or none. Those tried least are likeliest.
  std::optional<int> suggest(const Knowledge& known, Dilemma dilemma, Random& random) const;
};

/// What one agent has learned since it was given its table. Keep it in the agent's memory.
struct QMemory {
  QTable lessons;                  ///< Start it as a blank table.
  std::optional<Decision> latest;  ///< It has yet to be judged.
  void fields(Fields& f);
};

struct QLearning {
  const QTable* table = nullptr;
  Critic critic;
  Curiosity curiosity;

  /// Learns from the reward earned since the last decision, and makes the next.
  int decide(QMemory& memory, float reward, Dilemma dilemma, Random& random) const;
  /// Learns from the last reward of an episode.
  void conclude(QMemory& memory, float reward) const;
};

}  // namespace holmgang::ai
