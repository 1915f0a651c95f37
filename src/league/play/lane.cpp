#include "league/play/lane.hpp"

#include <algorithm>

namespace holmgang::league {

int Lane::slots_taken(Instant now) const {
  return static_cast<int>(
      std::ranges::count_if(jobs_, [&](const auto& job) { return now < job.second.start + patience_; }));
}

bool Lane::is_running(EntrantId entrant) const {
  return entrant != 0 && std::ranges::any_of(jobs_, [&](const auto& job) {
           return job.second.entrant == entrant || job.second.rival == entrant;
         });
}

std::chrono::steady_clock::duration Lane::place_of(EntrantId entrant) const {
  const auto used = used_.find(entrant);
  return used == used_.end() ? front_ : std::max(used->second, front_);
}

void Lane::start(std::int64_t job, EntrantId entrant, EntrantId rival, Instant now) {
  front_ = used_[entrant] = place_of(entrant);
  jobs_[job] = {entrant, rival, now};
}

void Lane::finish(std::int64_t job, Instant now) {
  const auto ended = jobs_.extract(job);
  if (ended) used_[ended.mapped().entrant] += now - ended.mapped().start;
}

}  // namespace holmgang::league
