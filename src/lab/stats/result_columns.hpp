#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/csv_reader.hpp"
#include "lab/stats/named_columns.hpp"
#include "lab/stats/result_cells.hpp"

// Which columns of a table hold the results, going by its header alone.
namespace holmgang::lab {

/// One way to get a match out of a row.
struct ColumnReading {
  enum class Layout : std::uint8_t {
    result,       ///< `outcome` is in `notation`.
    winner,       ///< The same, but a draw may be left blank.
    scores,       ///< `outcome` and `score_b`.
    winner_first  ///< `a` beat `b`.
  };
  Layout layout = Layout::result;
  std::size_t a = 0, b = 0, outcome = 0, score_b = 0;
  std::optional<std::size_t> draw{};  ///< A column that is true for a draw.
  Notation notation{};
  /// Of the readings of one column that fit its cells equally well, only those with the lowest count.
  int precedence = 0;
  bool is_chess = false;
  /// In a game that was won. If there are none, -1 for both sides stands for no score.
  bool has_negative_scores = false;

  bool has_columns_of(const ColumnReading& other) const {
    return a == other.a && b == other.b && outcome == other.outcome;
  }
};

struct ResultHeader {
  std::vector<std::string> headings;
  std::vector<ColumnReading> readings{};  ///< All that the headings allow. The cells may rule some out.
  std::optional<std::size_t> result_b{}, pair{};
  /// Beside a winner and a loser, these may show a draw. They may as well hold sets, or a ranking's points.
  std::vector<ColumnReading> draw_checks{};
  bool is_native = false;  ///< Has `a`, `b` and `result`, which settle the matter.

  std::vector<NamedColumn> columns_of(const ColumnReading& reading) const;
};

/// Reads up to the header, above which titles may stand. It is the first row that has the `given` columns,
/// or without any, a known layout. Throws InputError if there is none.
ResultHeader find_result_header(CsvReader& reader, const std::vector<NamedColumn>& given);

}  // namespace holmgang::lab
