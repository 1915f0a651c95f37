#pragma once

#include <string>
#include <vector>

#include "core/csv_reader.hpp"
#include "lab/stats/result_cells.hpp"

namespace holmgang::lab {

/// The columns that tell how far a match has come. No list of words for an unplayed match is complete, so a
/// column that marks any match as finished lets only the finished ones through.
class StatusColumns {
 public:
  StatusColumns() = default;
  /// `has_loser` is whether a winner and a loser are the sides, which leaves `result` free for remarks.
  StatusColumns(const std::vector<std::string>& headings, bool has_loser);

  /// To be shown every row before any is read.
  void survey(const CsvRow& row);

  struct Status {
    MatchOutcome outcome = MatchOutcome::blank;  ///< Or unplayed, or draw.
    std::size_t column = 0;                      ///< The one that says unplayed.
  };
  Status read(const CsvRow& row) const;

 private:
  enum class Kind : std::uint8_t {
    status,
    state,  ///< Says nothing unless it marks a match as finished: it may hold places.
    flag,   ///< True or false.
    remark  ///< Only its words for a draw or an unplayed match count.
  };
  struct Column {
    std::size_t index = 0;
    Kind kind = Kind::status;
    bool marks_finished = false;

    bool says_finished(std::string_view cell) const;
  };

  std::vector<Column> columns_;
};

}  // namespace holmgang::lab
