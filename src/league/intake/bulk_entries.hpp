#pragma once

#include "league/intake/archive.hpp"

// How course systems lay out a download of all submissions.
namespace holmgang::league {

enum class BulkLayout : std::uint8_t {
  plain,   ///< OWNER/, OWNER.zip or OWNER.py. GitHub Classroom's clones are ASSIGNMENT-OWNER/.
  moodle,  ///< OWNER_NUMBER_assignsubmission_file/, or the same with _FILE in place of the folder.
  canvas   ///< OWNER[_LATE]_NUMBER_FILENUMBER_FILE
};

/// What one student or team handed in.
struct BulkEntry {
  std::string name;  ///< Of its folder or its first file, as the teacher sees it in the download.
  BulkLayout layout = BulkLayout::plain;
  std::string owner;   ///< The part of the name that says whose it is.
  std::string number;  ///< Moodle's for the participant or group, or Canvas's for the user.
  bool is_late = false;
  Listing files;  ///< Under the names that the student gave them.
};

std::vector<BulkEntry> bulk_entries(Listing download);

/// False for a report or a note alone.
bool may_hold_code(const BulkEntry& entry);

/// As `unpack_listing`, and gives files that Canvas numbered as duplicates their names back.
Files unpack_entry(const BulkEntry& entry);

bool is_digits(std::string_view text);

}  // namespace holmgang::league
