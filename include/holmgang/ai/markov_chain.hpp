#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "holmgang/core/random.hpp"

namespace holmgang::ai {

/// A probability for each state of a chain, in the chain's order.
using Distribution = std::vector<double>;

/// An immutable Markov chain in discrete time. States have names, and are numbered from 0; a number that the
/// chain lacks throws std::out_of_range.
class MarkovChain {
 public:
  struct Transition {
    int to = 0;
    double probability = 0;
  };

  /// `rows[i][j]` is the chance to step from state i to state j. Throws InputError unless the names are
  /// distinct and each row sums to 1 within 1e-9.
  MarkovChain(std::vector<std::string> states, const std::vector<Distribution>& rows);

  /// Reads a CSV matrix. Throws InputError naming the line and the row. A row that misses 1 by no more than
  /// the rounding of its decimals is rescaled, and a line about it is added to `warnings`.
  static MarkovChain load(const std::filesystem::path& path, std::vector<std::string>* warnings = nullptr);
  /// As `load`, from the content of a file. `source` is the name that messages give.
  static MarkovChain from_csv(std::string_view bytes, const std::string& source = "chain",
                              std::vector<std::string>* warnings = nullptr);
  /// Reads back as the same chain, to the last bit.
  std::string to_csv() const;

  int size() const { return static_cast<int>(states_.size()); }
  const std::vector<std::string>& states() const { return states_; }
  const std::string& name(int state) const { return states_.at(state); }
  /// The state with this name, in any letter case. Throws InputError with the nearest name.
  int state(std::string_view name) const;

  /// The steps that can happen, in order of state.
  std::span<const Transition> transitions(int from) const { return rows_.at(from).transitions; }
  Distribution row(int from) const;
  double probability(int from, int to) const;
  bool is_absorbing(int state) const;

  /// Takes a step with exactly one 53-bit draw, so a seed gives the same walk on every platform.
  int next(int state, Random& random) const;

  Distribution starting_in(int state) const;
  /// The distribution one step later.
  Distribution step(const Distribution& now) const;

 private:
  struct Row {
    std::vector<Transition> transitions;
    std::vector<double> thresholds;  ///< Running sums of all probabilities but the last.
  };

  std::vector<std::string> states_;
  std::vector<Row> rows_;
};

}  // namespace holmgang::ai
