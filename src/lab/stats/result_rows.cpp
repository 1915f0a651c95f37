#include "lab/stats/result_rows.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::lab {
namespace {

/// What a column that is true for draws, or has their level scores, makes of an outcome.
MatchOutcome with_draw_flag(MatchOutcome outcome, std::string_view flag, bool has_scores) {
  if (!is_played(outcome) || is_blank_cell(flag)) return outcome;
  std::optional<bool> is_draw = truth_in_cell(flag);
  if (!is_draw) {
    const MatchOutcome score = Notation().read(flag, "", "");
    if (!is_played(score)) return MatchOutcome::unreadable;
    is_draw = score == MatchOutcome::draw;
  }
  if (!*is_draw) return outcome == MatchOutcome::draw ? MatchOutcome::blank : outcome;
  return has_scores && outcome != MatchOutcome::draw ? MatchOutcome::unreadable : MatchOutcome::draw;
}

RowMatch match_in_row(const CsvRow& row, const ColumnReading& reading) {
  RowMatch match{cell_at(row, reading.a), cell_at(row, reading.b)};
  const bool has_scores = reading.layout == ColumnReading::Layout::scores;
  if (has_scores) {
    match.outcome = outcome_of_scores(cell_at(row, reading.outcome), cell_at(row, reading.score_b));
    if (match.outcome == MatchOutcome::draw && !reading.has_negative_scores &&
        cell_at(row, reading.outcome).starts_with('-'))
      match.outcome = MatchOutcome::blank;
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
  for (const ColumnReading& reading : header_.draw_checks) draw_checks_.push_back({reading});
  if (!header_.is_native)
    statuses_ = {header_.headings, header_.readings.front().layout == ColumnReading::Layout::winner_first};
  survey(reader);
  rule_out_readings();
  reader.rewind();
  find_result_header(reader, given);
}

void ResultRows::Candidate::count(const CsvRow& row) {
  constexpr std::size_t more_than_codes = 4;
  const MatchOutcome outcome = match_in_row(row, reading).outcome;
  played += is_played(outcome) ? 1 : 0;
  draws += outcome == MatchOutcome::draw ? 1 : 0;
  losses += outcome == MatchOutcome::loss ? 1 : 0;
  unreadable += outcome == MatchOutcome::unreadable ? 1 : 0;
  const std::string_view cell = cell_at(row, reading.outcome);
  if (reading.layout == ColumnReading::Layout::scores) {
    if (is_played(outcome) && (cell.starts_with('-') || cell_at(row, reading.score_b).starts_with('-')))
      reading.has_negative_scores = true;
  } else if (numbers.size() < more_than_codes) {
    if (const std::optional<double> number = parse_number(cell)) numbers.insert(*number);
  }
}

void ResultRows::survey(CsvReader& reader) {
  constexpr int enough_native_rows = 1000;
  while (const std::optional<CsvRow> row = reader.next()) {
    if (repeats_header(*row)) continue;
    for (Candidate& candidate : candidates_) candidate.count(*row);
    for (Candidate& check : draw_checks_) check.count(*row);
    statuses_.survey(*row);
    if (header_.is_native && candidates_.front().played == enough_native_rows) return;
  }
}

/// A column is in the notation that fits most of its cells. If even that fits under half, it holds something
/// else, such as a margin. A few unreadable cells rule nothing out: they are refused when their turn comes.
void ResultRows::rule_out_readings() {
  // Points in which the winner often trails are no score.
  std::erase_if(draw_checks_, [](const Candidate& check) {
    return check.reading.layout == ColumnReading::Layout::scores && 10 * check.losses > check.played;
  });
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
  const auto [status, status_column] = statuses_.read(row);
  RowMatch match{cell_at(row, first.a), cell_at(row, first.b), status};
  if (status == MatchOutcome::unplayed) {
    match.status = shown_cell(row, status_column);
    return match.a.empty() && match.b.empty() && cell_at(row, status_column).empty() ? std::nullopt
                                                                                     : std::optional(match);
  }
  if (status != MatchOutcome::draw || first.layout != ColumnReading::Layout::winner_first)
    match = agreed_match(row);
  if (match.outcome == MatchOutcome::blank) match.outcome = status;
  if (match.outcome == MatchOutcome::win) check_for_draw(row);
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
    if (match.outcome == MatchOutcome::unreadable) refuse_cell(row, candidate);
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

/// A winner with a level score may have drawn, or won a shoot-out.
void ResultRows::check_for_draw(const CsvRow& row) const {
  for (const Candidate& check : draw_checks_) {
    if (match_in_row(row, check.reading).outcome != MatchOutcome::draw) continue;
    ColumnReading with_draws = check.reading;
    // A score that does not always start with the winner's can only tell of draws.
    if (check.losses > 0 && with_draws.layout == ColumnReading::Layout::result)
      with_draws = {
          ColumnReading::Layout::winner_first, with_draws.a, with_draws.b, 0, 0, with_draws.outcome};
    throw InputError(
        fmt::format("two readings of this row differ: it has a winner, but {} shows a draw; count such games "
                    "as draws with {}, or as wins with {}",
                    shown_cell(row, check.reading.outcome), columns_flag(header_.columns_of(with_draws)),
                    columns_flag(columns())));
  }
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
    throw InputError(
        "there are more cells than the header has; quote any that holds a comma, or name the separator in a "
        "first line such as sep=;");
  }
}

std::string ResultRows::shown_cell(const CsvRow& row, std::size_t column) const {
  return fmt::format("{} under {}", in_quotes(cell_at(row, column)), in_quotes(header_.headings[column]));
}

/// A flag for each usual coding that has just the numbers of the column.
std::string ResultRows::codes_advice(const Candidate& candidate) const {
  ColumnReading reading = candidate.reading;
  reading.layout = ColumnReading::Layout::winner;
  const std::string a = in_quotes(header_.headings[reading.a]), b = in_quotes(header_.headings[reading.b]);
  std::vector<std::string> choices;
  for (const char* usual : {"1/0", "0/1", "1/2/0", "0/1/2", "1/0/2", "2/0/1", "3/0/1", "1/-1", "-1/1",
                            "1/-1/0", "-1/1/0", "1/0/0.5", "0/1/0.5"}) {
    const std::vector<double>& codes = reading.notation.codes = parse_codes(usual);
    if (!std::ranges::is_permutation(codes, candidate.numbers)) continue;
    choices.push_back(fmt::format("if {} wins by {} and {} by {}, give {}", a, codes[0], b, codes[1],
                                  columns_flag(header_.columns_of(reading))));
  }
  if (!choices.empty()) return fmt::format("{}", fmt::join(choices, "; "));
  reading.notation.codes = {1, 2, 0};
  return fmt::format("give the codes for a win of {}, a win of {} and any draw, as in {}", a, b,
                     columns_flag(header_.columns_of(reading)));
}

void ResultRows::refuse_cell(const CsvRow& row, const Candidate& candidate) const {
  const ColumnReading& reading = candidate.reading;
  const auto shown = [&](std::size_t column) { return shown_cell(row, column); };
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
  if (looks_like_date(cell)) {
    throw InputError(shown(reading.outcome) +
                     " looks like a score that a spreadsheet turned into a date or a time; import the "
                     "original again, with that column as text");
  }
  if (parse_number(cell) && !header_.is_native &&
      (!is_given_ || reading.layout == ColumnReading::Layout::winner))
    throw InputError(
        fmt::format("cannot tell who won from {}; {}", shown(reading.outcome), codes_advice(candidate)));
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
