#pragma once

#include <set>

#include "lab/stats/result_columns.hpp"
#include "lab/stats/status_columns.hpp"

namespace holmgang::lab {

/// The names are views of the row.
struct RowMatch {
  std::string_view a, b;
  MatchOutcome outcome = MatchOutcome::blank;
  std::string_view pair{};
  std::string status{};  ///< The cell and heading that leave the match out, if a status does.
};

/// Gets the match out of each row, by every reading that the header and the cells allow.
class ResultRows {
 public:
  /// Looks through the table to rule readings out, and leaves `reader` at the row below the header.
  ResultRows(CsvReader& reader, const std::vector<NamedColumn>& given);

  std::vector<NamedColumn> columns() const { return header_.columns_of(candidates_.front().reading); }

  /// Nothing for a row that tells of no match, such as the header again. Throws InputError for a cell that
  /// cannot be read, and where two readings differ.
  std::optional<RowMatch> read(const CsvRow& row) const;

 private:
  /// A reading, with the number of rows in which it found each of these.
  struct Candidate {
    ColumnReading reading;
    std::int64_t played = 0, draws = 0, losses = 0, unreadable = 0;
    std::set<double> numbers{};  ///< The first few different ones in its column.

    void count(const CsvRow& row);
  };

  void survey(CsvReader& reader);
  void rule_out_readings();
  bool repeats_header(const CsvRow& row) const;
  RowMatch agreed_match(const CsvRow& row) const;
  void check_for_draw(const CsvRow& row) const;
  std::string shown_cell(const CsvRow& row, std::size_t column) const;
  std::string codes_advice(const Candidate& candidate) const;
  MatchOutcome with_result_b(const CsvRow& row, const RowMatch& match) const;
  void check_length(const CsvRow& row) const;
  [[noreturn]] void refuse_cell(const CsvRow& row, const Candidate& candidate) const;
  [[noreturn]] void refuse_difference(const ColumnReading& one, const ColumnReading& other) const;

  ResultHeader header_;
  bool is_given_;
  std::vector<Candidate> candidates_, draw_checks_;
  StatusColumns statuses_;
};

}  // namespace holmgang::lab
