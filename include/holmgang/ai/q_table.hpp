#pragma once

#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang::ai {

/// What each action is worth in each situation. It grows as it learns: what was never tried is worth 0.
struct QTable {
  struct Cell {
    float value = 0;
    int tries = 0;
  };

  /// Says what the numbers of the situations and actions mean. Change it when they do.
  std::string scheme;
  int actions = 1;
  /// A value is the mean of its first so many tries, and then forgets: the learning rate never falls below
  /// one over this.
  int span = 100;
  std::vector<float> values;  ///< Situation by situation.
  std::vector<int> tries;

  Cell at(int situation, int action) const;
  /// The cell as it would be had it also learned `more`.
  Cell blend(Cell cell, Cell more) const;
  /// Learns that so many more tries were worth `more.value` on average.
  void add(int situation, int action, Cell more);
  /// Learns all that the other has. Throws InputError unless it `fits`.
  void add(const QTable& lessons);

  /// What it has learned since it was `earlier`. Throws InputError unless that `fits`.
  QTable since(const QTable& earlier) const;

  bool fits(const QTable& other) const { return scheme == other.scheme && actions == other.actions; }
  /// In which anything was tried.
  int situations_met() const;
  void fields(Fields& f);
};

}  // namespace holmgang::ai
