#pragma once

#include "league/league.hpp"

// Takes a whole class's submissions from a course system's download, one at a time.
namespace holmgang::league {

struct ImportOptions {
  /// The teacher's word on whose an entry is, by the entry's name. An empty owner leaves it out.
  std::map<std::string, std::string> owners;
  bool is_dry_run = false;
};

struct ImportedEntry {
  std::string entry, entrant;
  std::vector<std::string> files;
  std::string error;           ///< Why it cannot be unpacked. It is then kept as a broken submission.
  bool is_late = false;        ///< So the course system says. It counts all the same.
  std::optional<bool> is_new;  ///< None in a dry run.
};

struct LeftEntry {
  std::string entry, reason;
  std::vector<std::string> candidates;  ///< The entrants whose it could be.
};

struct ImportReport {
  std::vector<ImportedEntry> imported;  ///< In the roster's order.
  std::vector<LeftEntry> unmatched;     ///< For the teacher to settle.
  std::vector<LeftEntry> passed_over;   ///< These need no decision.
  std::vector<std::string> absent;      ///< Entrants for whom nothing was taken.
};

/// `download` is a zip or a folder. If it throws InputError, nothing was imported.
ImportReport import_download(League& league, const std::filesystem::path& download,
                             const ImportOptions& options);

}  // namespace holmgang::league
