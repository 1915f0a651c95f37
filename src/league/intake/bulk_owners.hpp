#pragma once

#include <set>

#include "league/intake/bulk_entries.hpp"
#include "league/records.hpp"

namespace holmgang::league {

using Entrants = std::set<EntrantId>;

/// Finds on the roster all whom a name could mean. Only an id or the exact spelling decides among several.
class Owners {
 public:
  explicit Owners(const std::vector<Member>& members);

  /// By a student's or a team's name, an email or an id.
  Entrants called(std::string_view text) const;

  /// For each of the entries, which lie side by side in a folder or zip of this name.
  std::vector<Entrants> of(const std::vector<BulkEntry>& entries, std::string_view folder) const;

 private:
  using Index = std::map<std::string, Entrants, std::less<>>;
  struct Affixes;

  void add_id(EntrantId entrant, const Student& student, const std::string& heading, const std::string& id);
  Entrants of_plain(std::string_view owner, const Affixes& affixes) const;
  Entrants of_moodle(const BulkEntry& entry, const Affixes& affixes) const;
  Entrants of_canvas(const BulkEntry& entry) const;

  Index by_name_, by_id_;  ///< By `name_key`.
  Index by_spelling_;      ///< Names and ids in lower case.
  Index by_participant_;   ///< By the number in the first column of Moodle's worksheet.
  Index by_number_;        ///< By what is, or may be, Canvas's id.
  Entrants known_to_canvas_;
};

}  // namespace holmgang::league
