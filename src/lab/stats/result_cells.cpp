#include "lab/stats/result_cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/cell_number.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::lab {
namespace {

bool is_draw_word(std::string_view key) {
  return is_one_of(key, {"draw", "drawn", "tie", "tied", "bothbad", "bothgood", "tiebothbad", "equal",
                         "stalemate", "=", "½"});
}

bool is_unplayed_word(std::string_view key) {
  return is_one_of(
      key, {"*",         "v",          "vs",         "tbd",       "tba",       "pp",        "ppd",
            "postponed", "cancelled",  "canceled",   "abandoned", "aborted",   "suspended", "void",
            "noresult",  "notplayed",  "unplayed",   "scheduled", "upcoming",  "pending",   "notstarted",
            "ongoing",   "inprogress", "unfinished", "live",      "incomplete"});
}

MatchOutcome outcome_of_lead(double a, double b) {
  if (a == b) return MatchOutcome::draw;
  return a > b ? MatchOutcome::win : MatchOutcome::loss;
}

/// One side of a score such as 2-1, 1/2-1/2 or 2½-1½.
std::optional<double> part_of_score(std::string_view text) {
  constexpr std::string_view half = "½";
  text = trimmed(text);
  if (text == half || text == "1/2") return 0.5;
  const bool has_half = text.ends_with(half);
  if (has_half) text.remove_suffix(half.size());
  if (text.find_first_not_of("0123456789.,") != std::string_view::npos) return std::nullopt;
  const std::optional<CellNumber> number = cell_number(text);
  if (!number || std::fmod(number->value, 0.5) != 0 || (number->rounding > 0 && number->rounding < 0.001))
    return std::nullopt;
  return number->value + (has_half ? 0.5 : 0);
}

/// Without the brackets of a half-time score or a shoot-out, as in (4) 1-1 (2), or a note of extra time.
std::string_view bare_score(std::string_view cell) {
  constexpr std::string_view in_brackets = "(0123456789-–:* ";
  if (const std::size_t end = cell.find_first_not_of(in_brackets);
      cell.starts_with('(') && end < cell.size() - 1 && cell[end] == ')') {
    cell.remove_prefix(end + 1);
  }
  const std::size_t note = std::min(cell.find_first_of("(aAoO"), cell.size());
  const bool is_score = cell.ends_with(')') && cell.find_first_not_of(in_brackets, note) == cell.size() - 1;
  return is_score || is_one_of(word_key(cell.substr(note)), {"aet", "ot"}) ? cell.substr(0, note) : cell;
}

MatchOutcome outcome_of_score_line(std::string_view cell, bool is_chess) {
  // A game won by forfeit.
  if (is_one_of(cell, {"+ - -", "+--", "+-", "+:-", "+ : -", "+/-", "1F-0F"})) return MatchOutcome::win;
  if (is_one_of(cell, {"- - +", "--+", "-+", "-:+", "- : +", "-/+", "0F-1F"})) return MatchOutcome::loss;
  cell = bare_score(cell);
  for (const std::string_view dash : {"-", "–", "—", "−", ":"}) {
    const std::size_t at = cell.find(dash);
    if (at == std::string_view::npos) continue;
    const auto a = part_of_score(cell.substr(0, at)), b = part_of_score(cell.substr(at + dash.size()));
    if (a && b) return is_chess && *a + *b == 0 ? MatchOutcome::double_forfeit : outcome_of_lead(*a, *b);
  }
  return MatchOutcome::unreadable;
}

MatchOutcome outcome_of_code(double number, const std::vector<double>& codes) {
  constexpr std::array outcomes{MatchOutcome::win, MatchOutcome::loss, MatchOutcome::draw};
  const auto code = std::ranges::find(codes, number);
  return code == codes.end() ? MatchOutcome::unreadable : outcomes.at(code - codes.begin());
}

MatchOutcome outcome_of_number(double number, Notation::Kind kind) {
  if (number == 1) return MatchOutcome::win;
  if (kind == Notation::Kind::side) return number == 2 ? MatchOutcome::loss : MatchOutcome::unreadable;
  if (number == 0.5) return MatchOutcome::draw;
  return number == 0 ? MatchOutcome::loss : MatchOutcome::unreadable;
}

/// Whether 1,234 or 1.234 beats the whole number `other` depends on what its mark is.
bool hangs_on_mark(std::string_view text, const CellNumber& number, const CellNumber& other) {
  const bool may_be_thousands =
      text.size() > 4 && text.find_first_of(".,") == text.size() - 4 && std::abs(number.value) >= 1;
  return may_be_thousands && other.rounding == 0 &&
         outcome_of_lead(number.value, other.value) != outcome_of_lead(1000 * number.value, other.value);
}

MatchOutcome outcome_without_score(std::string_view cell) {
  const std::string key = word_key(cell);
  if (is_blank_cell(cell) || key == "none") return MatchOutcome::blank;
  return key == "p" || is_unplayed_word(key) ? MatchOutcome::unplayed : MatchOutcome::unreadable;
}

}  // namespace

MatchOutcome for_other_side(MatchOutcome outcome) {
  if (outcome == MatchOutcome::win) return MatchOutcome::loss;
  return outcome == MatchOutcome::loss ? MatchOutcome::win : outcome;
}

std::string word_key(std::string_view text) {
  std::string key = lower_case(text);
  std::erase_if(key, [](char letter) {
    return std::string_view(" \t\n_-.,:()").find(letter) != std::string_view::npos;
  });
  return key;
}

std::string_view cell_at(const CsvRow& row, std::optional<std::size_t> column) {
  return column && *column < row.cells.size() ? trimmed(row.cells[*column]) : std::string_view();
}

std::vector<double> parse_codes(std::string_view text) {
  const auto parts = split(text, '/');
  std::vector<double> codes;
  for (const std::string_view part : parts) {
    if (const std::optional<double> code = parse_number(part)) codes.push_back(*code);
  }
  if (parts.size() < 2 || parts.size() > 3 || std::set(codes.begin(), codes.end()).size() != parts.size())
    throw InputError("codes are the numbers for a win of a, a win of b and any draw, as in codes=1/2/0");
  return codes;
}

bool looks_like_date(std::string_view cell) {
  std::string rest = lower_case(cell);
  if (std::erase_if(rest, [](char letter) { return letter >= '0' && letter <= '9'; }) == 0) return false;
  return is_one_of(rest, {"--", "//", "..", "::", "-- ::"}) ||
         is_one_of(word_key(rest),
                   {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"});
}

bool is_blank_cell(std::string_view cell) {
  return is_one_of(word_key(cell), {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?", "–", "—"});
}

std::optional<bool> truth_in_cell(std::string_view cell) {
  const std::string word = lower_case(cell);
  if (is_one_of(word, {"1", "1.0", "true", "yes", "y"})) return true;
  if (is_one_of(word, {"0", "0.0", "false", "no", "n"})) return false;
  return std::nullopt;
}

MatchOutcome Notation::read(std::string_view cell, std::string_view a, std::string_view b) const {
  if (cell.empty()) return MatchOutcome::blank;
  if (kind == Kind::name) {
    if (cell == a || cell == b) return cell == a ? MatchOutcome::win : MatchOutcome::loss;
    const std::string name = lower_case(cell);
    const bool is_a = name == lower_case(a), is_b = name == lower_case(b);
    if (is_a != is_b) return is_a ? MatchOutcome::win : MatchOutcome::loss;
  } else if (const std::optional<CellNumber> number = cell_number(cell)) {
    if (kind == Kind::code) return outcome_of_code(number->value, codes);
    return has_numbers ? outcome_of_number(number->value, kind) : MatchOutcome::unreadable;
  }
  const std::string key = word_key(cell);
  for (const std::string_view ending : {"", "win", "wins", "won"}) {
    if (!key.ends_with(ending)) continue;
    const auto word = words.find(std::string_view(key).substr(0, key.size() - ending.size()));
    if (word != words.end() && (ending.empty() || kind == Kind::side)) return word->second;
  }
  // A reason may follow, as in "tie (bothbad)".
  if (is_draw_word(word_key(cell.substr(0, cell.find('('))))) return MatchOutcome::draw;
  if (is_blank_cell(cell)) return MatchOutcome::blank;
  if (is_unplayed_word(key)) return MatchOutcome::unplayed;
  return scores == Scores::none ? MatchOutcome::unreadable
                                : outcome_of_score_line(cell, scores == Scores::chess);
}

MatchOutcome outcome_of_scores(std::string_view a, std::string_view b) {
  const auto score_in = [](std::string_view cell) -> std::optional<CellNumber> {
    // A slash is no fraction here: cricket's 250/7 is runs and wickets.
    if (cell != "1/2" && cell.find('/') != std::string_view::npos) return std::nullopt;
    if (const std::optional<CellNumber> number = cell_number(cell)) return number;
    if (const std::optional<bool> truth = truth_in_cell(cell)) return CellNumber{*truth ? 1.0 : 0.0};
    if (const std::optional<double> halves = part_of_score(cell)) return CellNumber{*halves};
    return std::nullopt;
  };
  const std::optional<CellNumber> first = score_in(a), second = score_in(b);
  if (!first && !second) return std::max(outcome_without_score(a), outcome_without_score(b));
  if (!first || !second || hangs_on_mark(a, *first, *second) || hangs_on_mark(b, *second, *first))
    return MatchOutcome::unreadable;
  return outcome_of_lead(first->value, second->value);
}

MatchOutcome outcome_of_status(std::string_view cell) {
  std::string key = word_key(cell);
  if (key.starts_with("status")) key.erase(0, std::string_view("status").size());
  if (is_unplayed_word(key) ||
      is_one_of(key, {"created", "started", "timed", "inplay", "paused", "halftime", "ns", "pst", "canc"}))
    return MatchOutcome::unplayed;
  return is_draw_word(key) ? MatchOutcome::draw : MatchOutcome::blank;
}

}  // namespace holmgang::lab
