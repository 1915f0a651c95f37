#include "lab/stats/result_columns.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "lab/stats/headings.hpp"

namespace holmgang::lab {
namespace {

using ColumnLayout = ColumnReading::Layout;
/// The columns with the names of the two sides.
struct SideColumns {
  std::size_t a = 0, b = 0;
  SideNaming naming = SideNaming::order;
  bool is_reversed = false;  ///< `a` has the second mark.
};

Notation side_notation(const Headings& headings, const SideColumns& sides, SideNaming naming) {
  Notation notation{Notation::Kind::side,
                    {{"d", MatchOutcome::draw}, {"t", MatchOutcome::draw}, {"x", MatchOutcome::draw}}};
  const auto add = [&](const std::string& word, MatchOutcome outcome) { notation.words[word] = outcome; };
  const auto add_mark = [&](std::string_view mark, MatchOutcome outcome) {
    if (sides.is_reversed) outcome = for_other_side(outcome);
    if (!parse_number(mark)) add(std::string(mark), outcome);
    for (const std::string_view noun : side_nouns) {
      add(fmt::format("{}{}", noun, mark), outcome);
      add(fmt::format("{}{}", mark, noun), outcome);
    }
  };
  for (const SideMarks& marks : side_marks) {
    if (marks.naming != naming) continue;
    add_mark(marks.first, MatchOutcome::win);
    add_mark(marks.second, MatchOutcome::loss);
  }
  if (naming == sides.naming) {
    add(word_key(headings.cells()[sides.a]), MatchOutcome::win);
    add(word_key(headings.cells()[sides.b]), MatchOutcome::loss);
  }
  notation.has_numbers = !sides.is_reversed;
  return notation;
}

Notation points_notation() {
  using enum MatchOutcome;
  return {Notation::Kind::points,
          {{"win", win},
           {"won", win},
           {"w", win},
           {"d", draw},
           {"t", draw},
           {"loss", loss},
           {"lost", loss},
           {"lose", loss},
           {"l", loss}}};
}

/// A reading for each notation that `column` may be in. If the columns are `settled`, by the user or by being
/// our own, so is the order in which the notations are tried.
void add_notations(const Headings& headings, const SideColumns& sides, std::size_t column,
                   ColumnLayout layout, bool settled, std::vector<ColumnReading>& readings) {
  using enum Notation::Scores;
  // With the visitors in front, 2-1 may follow the columns or the custom that the hosts come first.
  const bool is_either_way = !settled && sides.naming == SideNaming::venue && sides.b < sides.a;
  const Notation::Scores scores = is_either_way ? none : (sides.naming == SideNaming::chess ? chess : goals);
  const auto add = [&](Notation notation, int precedence) {
    notation.scores = notation.kind == Notation::Kind::name ? none : scores;
    readings.push_back(
        {layout, sides.a, sides.b, column, 0, {}, std::move(notation), precedence, scores == chess});
  };
  if (layout == ColumnLayout::result) add(points_notation(), 0);
  add({Notation::Kind::name}, settled && layout == ColumnLayout::result ? 2 : 0);
  add(side_notation(headings, sides, sides.naming), settled ? 1 : 0);
  if (sides.naming != SideNaming::order || sides.is_reversed) return;
  for (const SideNaming naming : {SideNaming::venue, SideNaming::position, SideNaming::chess})
    add(side_notation(headings, sides, naming), 3);
}

void add_readings(const Headings& headings, const std::vector<TwinColumns>& twins, const SideColumns& sides,
                  std::vector<ColumnReading>& readings) {
  const auto draw = headings.first_of(
      {"winnertie", "winnerdraw", "tie", "draw", "tied", "drawn", "istie", "isdraw", "istied", "isdrawn"});
  if (sides.naming == SideNaming::decided)
    readings.push_back({ColumnLayout::winner_first, sides.a, sides.b, sides.b, 0, draw});
  for (const TwinColumns& twin : twins) {
    const bool are_flags = twin.content == TwinContent::flags;
    if (twin.naming == sides.naming && (are_flags || twin.content == TwinContent::scores)) {
      readings.push_back(
          {ColumnLayout::scores, sides.a, sides.b, twin.first, twin.second, are_flags ? draw : std::nullopt});
    }
  }
  if (sides.naming == SideNaming::decided) return;
  const auto add_each = [&](ColumnLayout layout, HeadingWords keys) {
    for (const std::string_view key : keys) {
      if (const auto column = headings.first_of({key}))
        add_notations(headings, sides, *column, layout, false, readings);
    }
  };
  add_each(ColumnLayout::result, {"result", "res", "ftr", "outcome", "ft", "score", "fulltime", "ftresult",
                                  "fulltimeresult", "finalscore", "matchresult", "gameresult"});
  add_each(ColumnLayout::winner, {"winner", "winnername", "winnerid", "winningteam", "winnerteam", "victor",
                                  "label", "preferred", "preference", "choice", "vote"});
}

/// A winner and a loser are the sides only where there are no others, as they cannot tell of a draw.
std::vector<ColumnReading> known_readings(const Headings& headings) {
  const std::vector<TwinColumns> twins = headings.twins();
  std::vector<ColumnReading> readings;
  for (const bool decided : {false, true}) {
    for (const TwinContent content : {TwinContent::names, TwinContent::sides, TwinContent::ids}) {
      for (const TwinColumns& twin : twins) {
        if (twin.content != content || (twin.naming == SideNaming::decided) != decided) continue;
        add_readings(headings, twins, {twin.first, twin.second, twin.naming}, readings);
        constexpr std::size_t most_readings = 200;
        if (readings.size() > most_readings)
          throw InputError("too many columns could hold the results; name them with --columns");
      }
      if (!readings.empty()) return readings;
    }
  }
  return readings;
}

/// Those with two columns come first.
std::vector<ColumnReading> draw_checks_for(const Headings& headings, std::size_t winner, std::size_t loser) {
  std::vector<ColumnReading> checks;
  for (const TwinColumns& twin : headings.twins()) {
    if (twin.naming == SideNaming::decided &&
        (twin.content == TwinContent::points || twin.content == TwinContent::scores))
      checks.push_back({ColumnLayout::scores, winner, loser, twin.first, twin.second});
  }
  for (const std::string key : {"pts", "points", "score", "goals", "runs"}) {
    // pandas calls the second Pts.1.
    const auto first = headings.first_of({key});
    const auto second =
        headings.named(key + "#2") ? headings.named(key + "#2") : headings.first_of({key + "1"});
    if (first && second) checks.push_back({ColumnLayout::scores, winner, loser, *first, *second});
  }
  for (const std::string_view key : {"score", "result", "res", "outcome", "ft", "fulltime", "finalscore"}) {
    if (const auto column = headings.first_of({key}))
      checks.push_back({ColumnLayout::result, winner, loser, *column, 0, {}, points_notation()});
  }
  return checks;
}

std::optional<ResultHeader> known_header(const Headings& headings) {
  ResultHeader header{headings.cells()};
  const auto a = headings.first_of({"a"}), b = headings.first_of({"b"});
  if (const auto result = headings.first_of({"result"}); a && b && result) {
    add_notations(headings, {*a, *b}, *result, ColumnLayout::result, true, header.readings);
    // Here a result of 2 is a slip, and no side.
    for (ColumnReading& reading : header.readings)
      reading.notation.has_numbers = reading.notation.kind == Notation::Kind::points;
    header.result_b = headings.named("result_b");
    header.pair = headings.named("pair");
    header.is_native = true;
  } else {
    header.readings = known_readings(headings);
  }
  if (header.readings.empty()) return std::nullopt;
  for (const ColumnReading& reading : header.readings) {
    for (const std::size_t column : {reading.a, reading.b, reading.outcome}) headings.check_unique(column);
    if (reading.layout == ColumnLayout::scores) headings.check_unique(reading.score_b);
  }
  if (const ColumnReading first = header.readings.front(); first.layout == ColumnLayout::winner_first) {
    header.draw_checks = draw_checks_for(headings, first.a, first.b);
    // Under "Winner/tie", only the scores tell who won.
    if (!word_key(header.headings[first.a]).ends_with("/tie")) return header;
    if (header.draw_checks.empty() || header.draw_checks.front().layout != ColumnLayout::scores)
      return std::nullopt;
    header.readings = {header.draw_checks.front()};
    header.draw_checks.clear();
  }
  return header;
}

SideColumns given_sides(const Headings& headings, std::size_t a, std::size_t b) {
  std::vector<TwinColumns> twins = headings.twins();
  std::ranges::sort(twins, {}, [](const TwinColumns& twin) { return std::pair(twin.content, twin.naming); });
  for (const TwinColumns& twin : twins) {
    if (std::minmax(twin.first, twin.second) == std::minmax(a, b))
      return {a, b, twin.naming, twin.first == b};
  }
  return {a, b};
}

std::optional<ResultHeader> given_header(const Headings& headings, const std::vector<NamedColumn>& given) {
  std::map<std::string, std::size_t> columns;
  std::vector<double> codes;
  for (const auto& [role, heading] : given) {
    if (role == "codes") {
      codes = parse_codes(heading);
      continue;
    }
    const std::optional<std::size_t> column = headings.named(heading);
    if (!column) return std::nullopt;
    columns[role] = *column;
  }
  const auto if_given = [&](const char* role) {
    return columns.contains(role) ? std::optional(columns[role]) : std::nullopt;
  };
  ResultHeader header{headings.cells(), {}, if_given("result_b"), if_given("pair")};
  if (const auto loser = if_given("loser")) {
    header.readings = {{ColumnLayout::winner_first, columns["winner"], *loser, *loser, 0, if_given("draw")}};
  } else if (const auto score = if_given("score_a")) {
    header.readings = {
        {ColumnLayout::scores, columns["a"], columns["b"], *score, columns["score_b"], if_given("draw")}};
  } else if (!codes.empty()) {
    header.readings = {{ColumnLayout::winner,
                        columns["a"],
                        columns["b"],
                        columns["winner"],
                        0,
                        {},
                        {.kind = Notation::Kind::code, .scores = Notation::Scores::none, .codes = codes}}};
  } else {
    const bool has_winner = columns.contains("winner");
    add_notations(headings, given_sides(headings, columns["a"], columns["b"]),
                  columns[has_winner ? "winner" : "result"],
                  has_winner ? ColumnLayout::winner : ColumnLayout::result, true, header.readings);
  }
  return header;
}

/// The first row that is too full for a title. Some headings may be blank.
const CsvRow& likeliest_header(const std::vector<CsvRow>& rows) {
  const auto filled = [](const CsvRow& row) {
    return std::ssize(row.cells) - std::ranges::count(row.cells, "");
  };
  const std::ptrdiff_t most = filled(*std::ranges::max_element(rows, {}, filled));
  return *std::ranges::find_if(rows, [&](const CsvRow& row) {
    return filled(row) == most || (filled(row) > 2 && 2 * filled(row) > most);
  });
}

/// Why `row` is no header.
std::string header_fault(const CsvRow& row, const std::vector<NamedColumn>& given) {
  constexpr std::size_t most_shown = 12;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < std::min(row.cells.size(), most_shown); ++i)
    shown.push_back(in_quotes(row.cells[i]));
  const std::string found =
      fmt::format("{}{}", fmt::join(shown, ", "), shown.size() < row.cells.size() ? ", ..." : "");
  const Headings headings(row.cells);
  for (const NamedColumn& column : given) {
    if (column.role != "codes" && !headings.named(column.heading))
      return fmt::format("--columns names {}, which is not among {}", in_quotes(column.heading), found);
  }
  return fmt::format(
      "no header of a known layout, only {}; name the columns, as in --columns "
      "a=HEADING,b=HEADING,result=HEADING",
      found);
}

}  // namespace

std::vector<NamedColumn> ResultHeader::columns_of(const ColumnReading& reading) const {
  std::vector<NamedColumn> columns;
  const auto add = [&](const char* role, std::optional<std::size_t> column) {
    if (column) columns.push_back({role, Headings(headings).name_of(*column)});
  };
  const bool is_winner_first = reading.layout == ColumnLayout::winner_first;
  add(is_winner_first ? "winner" : "a", reading.a);
  add(is_winner_first ? "loser" : "b", reading.b);
  if (reading.layout == ColumnLayout::scores) {
    add("score_a", reading.outcome);
    add("score_b", reading.score_b);
  } else if (!is_winner_first) {
    add(reading.layout == ColumnLayout::winner ? "winner" : "result", reading.outcome);
  }
  if (!reading.notation.codes.empty())
    columns.push_back({"codes", fmt::format("{}", fmt::join(reading.notation.codes, "/"))});
  add("draw", reading.draw);
  add("result_b", result_b);
  add("pair", pair);
  return columns;
}

ResultHeader find_result_header(CsvReader& reader, const std::vector<NamedColumn>& given) {
  constexpr int most_title_rows = 50;
  std::vector<CsvRow> rows;
  for (int titles = 0; titles <= most_title_rows; ++titles) {
    const std::optional<CsvRow> row = reader.next();
    if (!row) break;
    const Headings headings(row->cells);
    std::optional<ResultHeader> header = with_place(reader.place(row->line), [&] {
      return given.empty() ? known_header(headings) : given_header(headings, given);
    });
    if (header) return *header;
    rows.push_back(*row);
  }
  if (rows.empty()) throw InputError(reader.source() + ": it holds no results");
  const CsvRow& row = likeliest_header(rows);
  throw InputError(
      fmt::format("{}: {}. If the cells are parted wrongly, name the separator in a first line such as sep=;",
                  reader.place(row.line), header_fault(row, given)));
}

}  // namespace holmgang::lab
