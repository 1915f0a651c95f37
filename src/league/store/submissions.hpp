#pragma once

#include "league/league.hpp"
#include "league/store/store.hpp"

// Uploads, their files and their trials.
namespace holmgang::league {

/// As it is stored: never late, playing or skipped, since those depend on the deadline and on others.
struct StoredSubmission {
  Submission submission;
  std::string setup;  ///< Of its trial, as in the settings. Empty if it had none.
};

enum class Logs : std::uint8_t { without, with };

/// Newest first.
std::vector<StoredSubmission> read_submissions(Database database, EntrantId entrant, Logs logs);
/// Zero if there is no such upload.
EntrantId owner_of(Database database, SubmissionId submission);
Files read_files(Database database, SubmissionId submission);

/// The digest of each file. Take them before the transaction, which they would hold up.
using FileDigests = std::vector<std::string>;
FileDigests digests_of(const Files& files);

/// Returns its id, and whether it is new. Throws as `League::submit` does.
std::pair<SubmissionId, bool> add_submission(Database database, const Upload& upload,
                                             const FileDigests& digests, std::int64_t quota);

/// To an entrant that has none. They are numbered anew, in the order in which they came.
void move_submissions(Database database, const std::vector<EntrantId>& from, EntrantId to);

struct Verdict {
  Trial trial = Trial::works;
  std::string error, log;
};

void write_verdict(Database database, SubmissionId submission, const Verdict& verdict,
                   const std::string& setup, MatchId match);
/// Has an upload tried again if its trial had another setup, and says whether it had.
bool reopen_trial(Database database, SubmissionId submission, const std::string& setup);

}  // namespace holmgang::league
