#include "lab/stats/status_columns.hpp"

#include <algorithm>
#include <array>

namespace holmgang::lab {
namespace {

/// So that STATUS_FINAL and "Match Finished" are "final" and "finished".
std::string bare_status_key(std::string_view text) {
  std::string key = word_key(text);
  for (const std::string_view prefix : {"is", "has", "fixture", "status", "type", "match", "game"}) {
    if (key.starts_with(prefix)) key.erase(0, prefix.size());
  }
  return key;
}

/// Ways to finish. A column may note only these, and leave ordinary matches blank.
bool is_ending_word(std::string_view key) {
  return key.starts_with("after") || key.starts_with("f/") ||
         is_one_of(key,
                   {"aet", "ap",       "pen",  "pens",      "penalties", "ftpens",   "ot",        "aot",
                    "so",  "awarded",  "awd",  "wo",        "w/o",       "walkover", "forfeit",   "retired",
                    "ret", "official", "mate", "checkmate", "resign",    "timeout",  "outoftime", "ok"});
}

}  // namespace

StatusColumns::StatusColumns(const std::vector<std::string>& headings, bool has_loser) {
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const std::string key = word_key(headings[i]);
    if (key == "isresult" ||
        is_one_of(bare_status_key(key), {"finished", "completed", "complete", "played", "ended"})) {
      columns_.push_back({i, Kind::flag});
    } else if (key.find("status") != std::string::npos) {
      columns_.push_back({i, Kind::status});
    } else if (key.ends_with("state") || key == "statename") {
      columns_.push_back({i, Kind::state});
    } else if (has_loser && is_one_of(key, {"result", "outcome"})) {
      columns_.push_back({i, Kind::remark});
    }
  }
}

bool StatusColumns::Column::says_finished(std::string_view cell) const {
  // `complete` may be a percentage.
  if (kind == Kind::flag && (truth_in_cell(cell) == true || cell == "100")) return true;
  const std::string key = bare_status_key(cell);
  const auto starts_key = [&](std::string_view word) { return key.starts_with(word); };
  return is_one_of(key, {"ft", "f", "post", "closed", "done", "over", "result"}) ||
         std::ranges::any_of(std::array{"final", "finished", "complete", "fulltime", "ended", "played"},
                             starts_key);
}

void StatusColumns::survey(const CsvRow& row) {
  for (Column& column : columns_) {
    if (column.kind != Kind::remark && !column.marks_finished)
      column.marks_finished = column.says_finished(cell_at(row, column.index));
  }
}

StatusColumns::Status StatusColumns::read(const CsvRow& row) const {
  Status status;
  for (const Column& column : columns_) {
    if (column.kind == Kind::state && !column.marks_finished) continue;
    const std::string_view cell = cell_at(row, column.index);
    const MatchOutcome said = outcome_of_status(cell);
    if (said == MatchOutcome::draw) {
      status.outcome = said;
    } else if (column.marks_finished ? !column.says_finished(cell) && !is_ending_word(bare_status_key(cell))
                                     : said == MatchOutcome::unplayed ||
                                           (column.kind == Kind::flag && truth_in_cell(cell) == false)) {
      return {MatchOutcome::unplayed, column.index};
    }
  }
  return status;
}

}  // namespace holmgang::lab
