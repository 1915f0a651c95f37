#include "holmgang/ai/q_table.hpp"

#include <algorithm>

#include "holmgang/core/error.hpp"

namespace holmgang::ai {
namespace {

constexpr std::size_t most_table_cells = 1'000'000;
constexpr int most_tries = 1'000'000'000;

std::size_t cell_index(const QTable& table, int situation, int action) {
  return static_cast<std::size_t>(situation) * static_cast<std::size_t>(table.actions) +
         static_cast<std::size_t>(action);
}

int situations_in(const QTable& table) {
  return (static_cast<int>(table.tries.size()) + table.actions - 1) / table.actions;
}

}  // namespace

QTable::Cell QTable::at(int situation, int action) const {
  const std::size_t index = cell_index(*this, situation, action);
  return index < values.size() && index < tries.size() ? Cell{values[index], tries[index]} : Cell{};
}

QTable::Cell QTable::blend(Cell cell, Cell more) const {
  if (more.tries == 0) return cell;
  const int weight = std::min(cell.tries, span - 1);
  const float rate = static_cast<float>(more.tries) / static_cast<float>(weight + more.tries);
  return {cell.value + rate * (more.value - cell.value), std::min(cell.tries + more.tries, most_tries)};
}

void QTable::add(int situation, int action, Cell more) {
  if (more.tries == 0) return;
  const Cell cell = blend(at(situation, action), more);
  const std::size_t needed = cell_index(*this, situation + 1, 0);
  if (needed > most_table_cells) throw InputError("a learned table may have a million cells at most");
  if (values.size() < needed) values.resize(needed);
  if (tries.size() < needed) tries.resize(needed);
  values.at(cell_index(*this, situation, action)) = cell.value;
  tries.at(cell_index(*this, situation, action)) = cell.tries;
}

void QTable::add(const QTable& lessons) {
  if (!fits(lessons)) throw InputError("the table was learned by another version of the agent");
  for (int situation = 0; situation < situations_in(lessons); ++situation) {
    for (int action = 0; action < actions; ++action) add(situation, action, lessons.at(situation, action));
  }
}

QTable QTable::since(const QTable& earlier) const {
  if (!fits(earlier)) throw InputError("the table was learned by another version of the agent");
  QTable news{.scheme = scheme, .actions = actions, .span = span};
  for (int situation = 0; situation < situations_in(*this); ++situation) {
    for (int action = 0; action < actions; ++action) {
      const Cell now = at(situation, action), before = earlier.at(situation, action);
      const int more = now.tries - before.tries;
      if (more <= 0) continue;
      // This undoes `blend`.
      const float rate =
          static_cast<float>(more) / static_cast<float>(std::min(before.tries, span - 1) + more);
      news.add(situation, action, {before.value + (now.value - before.value) / rate, more});
    }
  }
  return news;
}

int QTable::situations_met() const {
  int met = 0;
  for (int situation = 0; situation < situations_in(*this); ++situation) {
    bool tried = false;
    for (int action = 0; action < actions; ++action) tried = tried || at(situation, action).tries > 0;
    met += tried ? 1 : 0;
  }
  return met;
}

void QTable::fields(Fields& f) {
  f("scheme", scheme).required();
  f("actions", actions).range(1, 1000).required();
  f("span", span).range(1, 1'000'000);
  f("values", values).range(-1e30, 1e30).at_most(most_table_cells);
  f("tries", tries).range(0, most_tries).at_most(most_table_cells);
}

}  // namespace holmgang::ai
