#include "lab/stats/headings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::lab {
namespace {

/// `stem` is a heading without its mark.
TwinContent content_of_twins(std::string stem, const SideMarks& marks) {
  if (stem.empty()) return marks.stands_alone ? TwinContent::sides : TwinContent::other;
  for (const std::string_view noun : side_nouns) {
    if (const std::size_t at = stem.find(noun); at != std::string::npos) stem.erase(at, noun.size());
  }
  if (is_one_of(stem, {"", "/tie"})) return TwinContent::sides;
  if (is_one_of(stem, {"name", "username"})) return TwinContent::names;
  if (is_one_of(stem, {"id", "abbr", "code"})) return TwinContent::ids;
  if (is_one_of(stem, {"score", "goals", "goal", "ftscore", "scoreft", "ftgoals", "finalscore"}))
    return TwinContent::scores;
  // A winner's points are those of a ranking, in tennis.
  const bool is_decided = marks.naming == SideNaming::decided;
  if (is_one_of(stem, {"points", "pts", "runs"}))
    return is_decided ? TwinContent::points : TwinContent::scores;
  if (is_decided) return stem == "g" ? TwinContent::points : TwinContent::other;
  if (marks.first == "h" && is_one_of(stem, {"g", "ftg"})) return TwinContent::scores;
  return is_one_of(stem, {"winner", "won"}) ? TwinContent::flags : TwinContent::other;
}

}  // namespace

std::optional<std::size_t> Headings::first_of(HeadingWords keys) const {
  for (const std::string_view key : keys) {
    if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second.front();
  }
  return std::nullopt;
}

std::optional<std::size_t> Headings::named(std::string_view name) const {
  if (const auto column = first_of({word_key(name)})) {
    check_unique(*column);
    return column;
  }
  const std::size_t mark = name.rfind('#');
  const auto found = by_key_.find(word_key(name.substr(0, mark)));
  if (found == by_key_.end()) return std::nullopt;
  for (std::size_t i = 0; i < found->second.size(); ++i) {
    if (name.substr(mark + 1) == std::to_string(i + 1)) return found->second[i];
  }
  return std::nullopt;
}

std::string Headings::name_of(std::size_t column) const {
  const std::vector<std::size_t>& alike = by_key_.at(word_key(cells_[column]));
  if (alike.size() == 1) return cells_[column];
  return fmt::format("{}#{}", cells_[column], std::ranges::find(alike, column) - alike.begin() + 1);
}

void Headings::check_unique(std::size_t column) const {
  const std::vector<std::size_t>& alike = by_key_.at(word_key(cells_[column]));
  if (alike.size() == 1) return;
  const std::string& heading = cells_[alike[1]];
  throw InputError(fmt::format("two columns are headed {}; in --columns, call them {} and {}",
                               in_quotes(heading), in_quotes(heading + "#1"), in_quotes(heading + "#2")));
}

std::vector<TwinColumns> Headings::twins() const {
  constexpr std::size_t longest_heading = 40;
  std::vector<TwinColumns> twins;
  for (const SideMarks& marks : side_marks) {
    for (const auto& [key, columns] : by_key_) {
      if (key.size() > longest_heading) continue;
      for (auto at = key.find(marks.first); at != std::string::npos; at = key.find(marks.first, at + 1)) {
        const auto twin = first_of({std::string(key).replace(at, marks.first.size(), marks.second)});
        if (!twin) continue;
        twins.push_back({columns.front(), *twin, marks.naming,
                         content_of_twins(std::string(key).erase(at, marks.first.size()), marks)});
      }
    }
  }
  return twins;
}

}  // namespace holmgang::lab
