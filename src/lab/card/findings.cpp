#include "lab/card/findings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace holmgang::lab {
namespace {

using CardRows = std::vector<const CardRow*>;

/// "a, b and c"
std::string in_a_list(const std::vector<std::string>& items, std::string_view last_word = "and") {
  if (items.size() == 1) return items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last_word, items.back());
}

std::string capitalised(std::string text) {
  text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text;
}

/// Only none and all are 0% and 100%.
std::string percent_won(const CardRow& row) {
  const double percent = 100 * row.record().win_rate().value;
  return fmt::format("{}%",
                     std::lround(percent == 0 || percent == 100 ? percent : std::clamp(percent, 1.0, 99.0)));
}

class FindingWriter {
 public:
  explicit FindingWriter(const Card& card) : card_(card), matches_(card.rows.front().matches.size()) {}

  std::vector<Finding> write() {
    CardRows alone = card_.rows_of(CardSection::opponents);
    for (const CardSection section : {CardSection::ablations, CardSection::maps})
      std::ranges::copy(card_.rows_of(section), std::back_inserter(alone));
    // Faults are counted by team, so beside a partner they may be either's.
    if (!note_faults("It", alone)) {
      for (const CardRow* row : card_.rows_of(CardSection::partners))
        note_faults(fmt::format("With {} as a partner, its team", row->name), {row});
    }
    note_opponents(false);
    note_opponents(true);
    note_ablations();
    note_partners();
    note_maps();
    note_lopsided_baselines();
    std::vector<Finding> all;
    for (auto& [kind, findings] : by_kind_) std::ranges::move(findings, std::back_inserter(all));
    return all;
  }

 private:
  void add(FindingKind kind, std::string text, std::optional<CardMatch> example = {}) {
    by_kind_[kind].push_back({kind, std::move(text), std::move(example)});
  }

  bool note_faults(const std::string& subject, const CardRows& rows) {
    bool has_faults = false;
    const auto note = [&](std::string_view deed, bool (*has)(const Faults&)) {
      std::optional<CardMatch> first;
      std::size_t faulty = 0;
      CardRows affected;
      for (const CardRow* row : rows) {
        const std::size_t before = faulty;
        for (const CardMatch& match : row->matches) {
          if (has(match.faults) && faulty++ == 0) first = match;
        }
        if (faulty > before) affected.push_back(row);
      }
      if (faulty == 0) return;
      has_faults = true;
      const bool is_local = affected.size() == 1 && rows.size() > 1;
      add(FindingKind::fault,
          fmt::format("{} {} in {} of {} matches{}.", subject, deed, faulty, rows.size() * matches_,
                      is_local ? ", and only " + circumstance(*affected.front()) : ""),
          first);
    };
    note("crashed", [](const Faults& faults) { return faults.crashed; });
    note("ran out of time", [](const Faults& faults) { return faults.timeouts > 0; });
    note("gave orders that were refused", [](const Faults& faults) { return faults.invalid_actions > 0; });
    return has_faults;
  }

  static std::string circumstance(const CardRow& row) {
    if (row.section == CardSection::maps) return fmt::format("on {} maps", row.name);
    return (row.section == CardSection::ablations ? "without " : "against ") + row.name;
  }

  void note_opponents(bool of_tricks) {
    std::vector<std::string> beaten, stronger, undecided;
    for (const CardRow* row : card_.rows_of(CardSection::opponents)) {
      if (row->is_trick != of_tricks) continue;
      std::vector<std::string>& group = row->is_above() ? beaten : row->is_below() ? stronger : undecided;
      group.push_back(fmt::format("{}{} ({}{})",
                                  of_tricks && !row->name.starts_with("trick") ? "the trick " : "", row->name,
                                  group.empty() ? "it wins " : "", percent_won(*row)));
    }
    if (!stronger.empty()) {
      add(FindingKind::weakness,
          fmt::format("It {} {}.", of_tricks ? "falls for" : "loses to", in_a_list(stronger)));
    }
    if (of_tricks && beaten.size() > 1 && beaten.size() == card_.plan.tricks.size()) {
      add(FindingKind::strength, fmt::format("It beats all {} cheap tricks.", beaten.size()));
    } else if (!beaten.empty()) {
      add(FindingKind::strength, fmt::format("It beats {}.", in_a_list(beaten)));
    }
    if (!undecided.empty()) {
      add(FindingKind::neutral,
          fmt::format("{} matches cannot show whether it is stronger or weaker than {}.", matches_,
                      in_a_list(undecided, "or")));
    }
  }

  std::string change_of(const CardRow& row) const {
    const CardRow& baseline = card_.baseline_of(row.section);
    return fmt::format("it wins {} against {}, in place of {}", percent_won(row), baseline.name,
                       percent_won(baseline));
  }

  std::string no_difference() const {
    return fmt::format("no difference that {} matches can show", matches_);
  }

  void note_ablations() {
    const auto ends_alike = [](const CardMatch& one, const CardMatch& other) {
      return one.points == other.points && one.score == other.score && one.rival_score == other.rival_score;
    };
    for (const CardRow* row : card_.rows_of(CardSection::ablations)) {
      if (row->is_below()) {
        add(FindingKind::strength, fmt::format("It uses {}: without that, {}.", row->name, change_of(*row)));
      } else if (row->is_above()) {
        add(FindingKind::weakness, fmt::format("It does better without {}: {}.", row->name, change_of(*row)));
      } else {
        const bool is_same =
            std::ranges::equal(row->matches, card_.baseline_of(row->section).matches, ends_alike);
        add(FindingKind::neutral, fmt::format("{} makes {}.{}", capitalised(row->name), no_difference(),
                                              is_same ? " Without it, every match had the same score." : ""));
      }
    }
  }

  /// Notes each row that differs from its baseline, and returns the names of the others.
  std::vector<std::string> note_differences(CardSection section,
                                            const std::function<std::string(const CardRow&)>& where) {
    std::vector<std::string> others;
    for (const CardRow* row : card_.rows_of(section)) {
      if (!row->is_above() && !row->is_below()) {
        others.push_back(row->name);
        continue;
      }
      add(row->is_above() ? FindingKind::strength : FindingKind::weakness,
          fmt::format("It does {} {}: {}.", row->is_above() ? "better" : "worse", where(*row),
                      change_of(*row)));
    }
    return others;
  }

  void note_partners() {
    const std::string seats = fmt::format("{} of its {} seats", card_.plan.partner_seats(), card_.plan.seats);
    const std::vector<std::string> others = note_differences(CardSection::partners, [&](const CardRow& row) {
      return fmt::format("with {} in {}", row.name, seats);
    });
    if (others.empty()) return;
    add(FindingKind::neutral,
        fmt::format("Giving {} to {} makes {}.", seats, in_a_list(others, "or"), no_difference()));
  }

  void note_maps() {
    const std::vector<std::string> others = note_differences(CardSection::maps, circumstance);
    if (others.empty()) return;
    add(FindingKind::neutral,
        fmt::format("{} maps make {}.", capitalised(in_a_list(others)), no_difference()));
  }

  void note_lopsided_baselines() {
    std::map<std::size_t, std::vector<std::string>> sections_by_rung;
    for (const auto& [section, rung] : card_.baselines) sections_by_rung[rung].emplace_back(name_of(section));
    for (const auto& [rung, sections] : sections_by_rung) {
      const CardRow& row = card_.rows[rung];
      const double win_rate = row.record().win_rate().value;
      if (is_contested(win_rate)) continue;
      add(FindingKind::neutral,
          fmt::format("Its {} are tried against {}, where it wins {}. So they can hardly show a {}.",
                      in_a_list(sections), row.name, percent_won(row), win_rate < 0.5 ? "loss" : "gain"));
    }
  }

  const Card& card_;
  std::size_t matches_;  ///< In each row.
  std::map<FindingKind, std::vector<Finding>> by_kind_;
};

}  // namespace

std::vector<Finding> findings_of(const Card& card) { return FindingWriter(card).write(); }

}  // namespace holmgang::lab
