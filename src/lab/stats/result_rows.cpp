#include "lab/stats/result_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/text.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::lab {
namespace {

std::string_view cell_at(const CsvRow& row, std::optional<std::size_t> column) {
  return column && *column < row.cells.size() ? trimmed(row.cells[*column]) : std::string_view();
}

/// What a column that is true for draws makes of an outcome.
MatchOutcome with_draw_flag(MatchOutcome outcome, std::string_view flag, bool has_scores) {
  if (!is_played(outcome) || is_blank_cell(flag)) return outcome;
  const std::optional<bool> is_draw = truth_in_cell(flag);
  if (!is_draw) return MatchOutcome::unreadable;
  if (!*is_draw) return outcome == MatchOutcome::draw ? MatchOutcome::blank : outcome;
  return has_scores && outcome != MatchOutcome::draw ? MatchOutcome::unreadable : MatchOutcome::draw;
}

RowMatch match_in_row(const CsvRow& row, const ColumnReading& reading) {
  RowMatch match{cell_at(row, reading.a), cell_at(row, reading.b)};
  const bool has_scores = reading.layout == ColumnReading::Layout::scores;
  if (has_scores) {
    match.outcome = outcome_of_scores(cell_at(row, reading.outcome), cell_at(row, reading.score_b));
  } else if (reading.layout == ColumnReading::Layout::winner_first) {
    // TBD, NA and "draw" name nobody.
    const bool are_blank = is_blank_cell(match.a) && is_blank_cell(match.b);
    const bool are_alike = match.a == match.b && outcome_of_status(match.a) == MatchOutcome::unplayed;
    match.outcome = are_blank || are_alike ? MatchOutcome::unplayed : MatchOutcome::win;
    if (outcome_of_status(match.a) == MatchOutcome::draw) match.outcome = MatchOutcome::unreadable;
  } else {
    match.outcome = reading.notation.read(cell_at(row, reading.outcome), match.a, match.b);
  }
  if (reading.draw) match.outcome = with_draw_flag(match.outcome, cell_at(row, reading.draw), has_scores);
  return match;
}

std::string columns_flag(const std::vector<NamedColumn>& columns) {
  return fmt::format("--columns '{}'", printable(columns_text(columns)));
}

bool is_same_match(const RowMatch& one, const RowMatch& other) {
  return (one.a == other.a && one.b == other.b && one.outcome == other.outcome) ||
         (one.a == other.b && one.b == other.a && one.outcome == for_other_side(other.outcome));
}

}  // namespace

ResultRows::ResultRows(CsvReader& reader, const std::vector<NamedColumn>& given)
    : header_(find_result_header(reader, given)), is_given_(!given.empty()) {
  for (const ColumnReading& reading : header_.readings) candidates_.push_back({reading});
  if (candidates_.size() == 1) return;
  survey(reader);
  rule_out_readings();
  reader.rewind();
  find_result_header(reader, given);
}

void ResultRows::survey(CsvReader& reader) {
  constexpr int enough_native_rows = 1000;
  while (const std::optional<CsvRow> row = reader.next()) {
    if (repeats_header(*row)) continue;
    for (Candidate& candidate : candidates_) {
      const MatchOutcome outcome = match_in_row(*row, candidate.reading).outcome;
      candidate.played += is_played(outcome) ? 1 : 0;
      candidate.draws += outcome == MatchOutcome::draw ? 1 : 0;
      candidate.unreadable += outcome == MatchOutcome::unreadable ? 1 : 0;
    }
    if (header_.is_native && candidates_.front().played == enough_native_rows) return;
  }
}

/// A column is in the notation that fits most of its cells. If even that fits under half, it holds something
/// else, such as a margin. A few unreadable cells rule nothing out: they are refused when their turn comes.
void ResultRows::rule_out_readings() {
  const std::vector<Candidate> all = candidates_;
  const auto misfit = [](const Candidate& one) { return std::pair(one.unreadable, one.reading.precedence); };
  std::erase_if(candidates_, [&](const Candidate& one) {
    return std::ranges::any_of(all, [&](const Candidate& other) {
      return other.reading.has_columns_of(one.reading) && misfit(other) < misfit(one);
    });
  });
  const auto holds_results = [](const Candidate& one) { return one.played > one.unreadable; };
  const auto is_empty = [](const Candidate& one) { return one.played + one.unreadable == 0; };
  if (std::ranges::any_of(candidates_, holds_results)) {
    std::erase_if(candidates_, std::not_fn(holds_results));
  } else if (!std::ranges::all_of(candidates_, is_empty)) {
    std::erase_if(candidates_, is_empty);
  }
}

bool ResultRows::repeats_header(const CsvRow& row) const {
  const auto repeats = [&](std::size_t column) {
    const std::string_view cell = cell_at(row, column), heading = trimmed(header_.headings[column]);
    return cell.size() == heading.size() && lower_case(cell) == lower_case(heading);
  };
  return repeats(candidates_.front().reading.outcome) && repeats(candidates_.front().reading.a);
}

std::optional<RowMatch> ResultRows::read(const CsvRow& row) const {
  if (repeats_header(row)) return std::nullopt;
  check_length(row);
  const ColumnReading& first = candidates_.front().reading;
  const MatchOutcome status = status_of(row);
  if (status == MatchOutcome::unplayed)
    return RowMatch{cell_at(row, first.a), cell_at(row, first.b), MatchOutcome::unplayed};

  RowMatch match = agreed_match(row);
  const bool may_be_draw =
      match.outcome == MatchOutcome::blank || first.layout == ColumnReading::Layout::winner_first;
  if (status == MatchOutcome::draw && may_be_draw) match.outcome = status;
  if (!is_played(match.outcome) && match.a.empty() && match.b.empty()) return std::nullopt;
  if ((is_played(match.outcome) || header_.is_native) && (match.a.empty() || match.b.empty())) {
    throw InputError(fmt::format("the name under {} is missing",
                                 in_quotes(header_.headings[match.a.empty() ? first.a : first.b])));
  }
  if (header_.is_native && first.outcome >= row.cells.size()) throw InputError("the result is missing");
  // Some chess servers give a draw no winner.
  if (match.outcome == MatchOutcome::blank && !is_given_ && first.layout == ColumnReading::Layout::winner &&
      first.is_chess && candidates_.front().draws == 0) {
    throw InputError(fmt::format(
        "no winner may mean a draw or an unfinished game; write 'draw', or leave such games out with {}",
        columns_flag(columns())));
  }
  match.outcome = with_result_b(row, match);
  match.pair = cell_at(row, header_.pair);
  return match;
}

RowMatch ResultRows::agreed_match(const CsvRow& row) const {
  const Candidate *source = nullptr, *silent = nullptr;
  RowMatch agreed;
  for (const Candidate& candidate : candidates_) {
    const RowMatch match = match_in_row(row, candidate.reading);
    if (match.outcome == MatchOutcome::unreadable) refuse_cell(row, candidate.reading);
    if (match.outcome == MatchOutcome::blank) {
      if (source == nullptr) agreed = match;
      if (candidate.draws > 0 && candidate.reading.layout != ColumnReading::Layout::scores)
        silent = &candidate;
    } else if (source == nullptr || match.outcome == MatchOutcome::unplayed) {
      source = &candidate;
      agreed = match;
    } else if (agreed.outcome != MatchOutcome::unplayed && !is_same_match(agreed, match)) {
      refuse_difference(source->reading, candidate.reading);
    }
  }
  // Fixtures are often listed as 0-0, and then the column that would say "draw" is blank.
  if (source != nullptr && silent != nullptr && agreed.outcome == MatchOutcome::draw)
    refuse_difference(source->reading, silent->reading);
  return agreed;
}

MatchOutcome ResultRows::status_of(const CsvRow& row) const {
  if (header_.finished && truth_in_cell(cell_at(row, header_.finished)) == false)
    return MatchOutcome::unplayed;
  return header_.status ? outcome_of_status(cell_at(row, header_.status)) : MatchOutcome::blank;
}

MatchOutcome ResultRows::with_result_b(const CsvRow& row, const RowMatch& match) const {
  const std::string_view cell = cell_at(row, header_.result_b);
  if (cell.empty()) return match.outcome;
  const MatchOutcome for_b = candidates_.front().reading.notation.read(cell, match.b, match.a);
  if (for_b == MatchOutcome::loss && match.outcome == MatchOutcome::loss) return MatchOutcome::double_forfeit;
  if (for_b == for_other_side(match.outcome)) return match.outcome;
  throw InputError("result and result_b must add up to 1, or both be 0 where both sides forfeited");
}

/// An unquoted 0,5 would be read as a loss. Where other columns must agree, such a shift cannot pass.
void ResultRows::check_length(const CsvRow& row) const {
  for (std::size_t column = header_.headings.size(); column < row.cells.size(); ++column) {
    if (cell_at(row, column).empty()) continue;
    const ColumnReading& first = candidates_.front().reading;
    const auto confirms = [&](const Candidate& other) {
      return other.reading.outcome != first.outcome && is_played(match_in_row(row, other.reading).outcome);
    };
    if (std::ranges::any_of(candidates_, confirms)) return;
    throw InputError("there are more cells than the header has; quote any that holds a comma");
  }
}

void ResultRows::refuse_cell(const CsvRow& row, const ColumnReading& reading) const {
  const auto shown = [&](std::size_t column) {
    return fmt::format("{} under {}", in_quotes(cell_at(row, column)), in_quotes(header_.headings[column]));
  };
  const std::string flag = reading.draw ? ", with " + shown(*reading.draw) : "";
  const char* remedy =
      is_given_ || header_.is_native ? "" : "; if other columns are meant, name them with --columns";
  if (reading.layout == ColumnReading::Layout::scores) {
    throw InputError(fmt::format("cannot read the scores {} and {}{}{}", shown(reading.outcome),
                                 shown(reading.score_b), flag, remedy));
  }
  if (reading.layout == ColumnReading::Layout::winner_first)
    throw InputError(fmt::format("cannot tell the winner from {}{}{}", shown(reading.a), flag, remedy));
  const std::string_view cell = cell_at(row, reading.outcome);
  if (is_played(Notation().read(cell, "", "")) && !is_given_ && !header_.is_native) {
    ColumnReading as_result = reading;
    as_result.layout = ColumnReading::Layout::result;
    throw InputError(
        fmt::format("{} has more than one meaning; if it is the points or score as {} sees it, give {}",
                    shown(reading.outcome), in_quotes(header_.headings[reading.a]),
                    columns_flag(header_.columns_of(as_result))));
  }
  if (reading.notation.kind == Notation::Kind::points) {
    throw InputError(fmt::format("the result must be 1, 0.5 or 0, or a score such as 2-1, not {}{}",
                                 shown(reading.outcome), remedy));
  }
  throw InputError(fmt::format("cannot tell from {} whether {} or {} won{}", shown(reading.outcome),
                               in_quotes(cell_at(row, reading.a)), in_quotes(cell_at(row, reading.b)),
                               remedy));
}

void ResultRows::refuse_difference(const ColumnReading& one, const ColumnReading& other) const {
  const auto flag_for = [&](ColumnReading reading) {
    // The role decides between a name and a side.
    if (one.has_columns_of(other)) {
      reading.layout = reading.notation.kind == Notation::Kind::name ? ColumnReading::Layout::winner
                                                                     : ColumnReading::Layout::result;
    }
    return columns_flag(header_.columns_of(reading));
  };
  throw InputError(fmt::format("two readings of this row differ; choose one with {} or {}", flag_for(one),
                               flag_for(other)));
}

}  // namespace holmgang::lab
