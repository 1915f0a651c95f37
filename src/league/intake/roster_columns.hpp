#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/csv_reader.hpp"
#include "league/intake/roster.hpp"

namespace holmgang::league {

/// What a roster's header says of its columns.
class RosterColumns {
 public:
  explicit RosterColumns(std::vector<std::string> headings);

  /// How many of the headings are known. 0 unless one of them tells students apart.
  std::size_t known() const;
  const std::vector<std::string>& headings() const { return headings_; }

  bool has_teams() const { return team_.has_value(); }
  /// Lines that say which columns are used.
  std::vector<std::string> notes() const;

  /// False for the staff, for totals, and for the rows that Canvas adds. `is_at_top` if no student is above
  /// it.
  bool is_student(const CsvRow& row, bool is_at_top) const;
  /// The name may be empty, and is not yet checked.
  Student student_in(const CsvRow& row) const;

 private:
  using Column = std::optional<std::size_t>;

  std::string name_in(const CsvRow& row) const;

  std::vector<std::string> headings_;
  Column name_, first_name_, last_name_, email_, team_, role_;
  Column identifier_;     ///< Moodle's "Participant 7", or whatever the teacher gave GitHub Classroom.
  Column canvas_id_;      ///< Only in Canvas's own exports.
  Column course_groups_;  ///< Moodle's, which are as often tutorials as teams.
  std::vector<std::size_t> ids_;
  bool is_from_github_ = false;
};

}  // namespace holmgang::league
