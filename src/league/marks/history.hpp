#pragma once

#include "league/store/submissions.hpp"

namespace holmgang::league {

/// Which of an entrant's uploads count, play and need a trial.
struct History {
  std::vector<Submission> submissions;  ///< Newest first.
  std::optional<Submission> playing;
  /// Of those that count and are newer than `playing`, the newest that is untried. Failing that, the newest
  /// of all if it is late and untried. One that broke under another setup is untried again.
  std::optional<Submission> next_trial;
  Status status = Status::missing;
};

History history_of(std::vector<StoredSubmission> stored, std::optional<Time> deadline,
                   const std::string& setup);

}  // namespace holmgang::league
