#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/csv_reader.hpp"
#include "holmgang/core/text.hpp"

// What the cells of a results file say of a match.
namespace holmgang::lab {

/// For the first side.
enum class MatchOutcome : std::uint8_t {
  loss,
  draw,
  win,
  double_forfeit,
  blank,     ///< Nothing is said, as by an empty cell or NA.
  unplayed,  ///< It is said that there is no result, as by `*` or "postponed".
  unreadable
};

inline bool is_played(MatchOutcome outcome) { return outcome <= MatchOutcome::double_forfeit; }
/// Of a loss, draw or win.
inline double points_for(MatchOutcome outcome) { return static_cast<int>(outcome) / 2.0; }
MatchOutcome for_other_side(MatchOutcome outcome);

/// In lower case and without what parts words, so that "Team 1" and "team_1" are one.
std::string word_key(std::string_view text);

/// Empty if the row has no such column.
std::string_view cell_at(const CsvRow& row, std::optional<std::size_t> column);

/// A way to write a match's outcome in one cell.
struct Notation {
  enum class Kind : std::uint8_t {
    points,  ///< 1, 0.5 or 0.
    side,    ///< 1, X or 2.
    name,    ///< The winner's.
    code     ///< One of `codes`.
  };
  Kind kind = Kind::points;
  std::map<std::string, MatchOutcome, std::less<>> words{};  ///< Besides those for a draw, by `word_key`.
  /// What a score such as 2-1 means: nothing if it could be either way round. In chess, 0-0 is no draw.
  enum class Scores : std::uint8_t { none, goals, chess } scores = Scores::goals;
  bool has_numbers = true;
  std::vector<double> codes{};  ///< For a win, a loss and perhaps a draw.

  MatchOutcome read(std::string_view cell, std::string_view a, std::string_view b) const;
};

/// From "1/2/0". Throws InputError unless these are two or three different numbers.
std::vector<double> parse_codes(std::string_view text);

/// The higher wins. True and false count as 1 and 0.
MatchOutcome outcome_of_scores(std::string_view a, std::string_view b);

/// For a column that tells how far a match has come: unplayed, draw, or else blank.
MatchOutcome outcome_of_status(std::string_view cell);

/// 1, true or yes; 0, false or no.
std::optional<bool> truth_in_cell(std::string_view cell);
bool is_blank_cell(std::string_view cell);
/// Such as 01-Feb or 2/1/2024, which a spreadsheet makes of the score 2-1.
bool looks_like_date(std::string_view cell);

}  // namespace holmgang::lab
