#include "league/marks/history.hpp"

namespace holmgang::league {

History history_of(std::vector<StoredSubmission> stored, std::optional<Time> deadline,
                   const std::string& setup) {
  History history;
  history.submissions.reserve(stored.size());
  for (auto& [submission, tried_under] : stored) {
    submission.is_late = !submission.sender.empty() && deadline && submission.time > *deadline;
    const bool is_untried =
        submission.trial == Trial::waiting ||
        (submission.trial == Trial::broken && !tried_under.empty() && tried_under != setup);
    if (history.playing || (submission.is_late && !history.submissions.empty())) {
      if (submission.trial == Trial::waiting) submission.trial = Trial::skipped;
    } else if (is_untried && (!history.next_trial || history.next_trial->is_late)) {
      history.next_trial = submission;
    }
    if (!history.playing && !submission.is_late) {
      submission.is_playing = submission.trial == Trial::works;
      if (submission.is_playing) history.playing = submission;
      if (submission.trial != Trial::waiting)
        history.status = submission.is_playing ? Status::ok : Status::broken;
    }
    history.submissions.push_back(std::move(submission));
  }
  return history;
}

}  // namespace holmgang::league
