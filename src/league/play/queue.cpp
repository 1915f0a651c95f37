#include "league/play/queue.hpp"

#include <algorithm>

namespace holmgang::league {

Queue::Queue(int cores) : cores_(cores), trials_(std::chrono::seconds(4)), pairs_(std::chrono::seconds(30)) {}

Queue::Ticket Queue::start(Lane& lane, const MissingPair& pair, Instant now) {
  lane.start(++tickets_, pair.entrant, pair.rival_entrant, now);
  started_.insert(pair.pairing);
  return {tickets_, pair};
}

std::optional<Queue::Ticket> Queue::start_trial(const Situation& situation, Instant now) {
  if (trials_.slots_taken(now) >= cores_ || trials_.running() >= 2 * cores_) return std::nullopt;
  const Submission* next = nullptr;
  for (const Submission& one : situation.overview.queue) {
    if (trials_.is_running(one.entrant) || is_aside(one.id, now) ||
        started_.contains({MatchKind::trial, one.id}))
      continue;
    if (next == nullptr || trials_.place_of(one.entrant) < trials_.place_of(next->entrant)) next = &one;
  }
  if (next == nullptr) return std::nullopt;
  return start(trials_, {{MatchKind::trial, next->id}, next->entrant}, now);
}

std::optional<Queue::Ticket> Queue::start_pair(const Situation& situation, Instant now) {
  const int slots = std::max(1, cores_ - trials_.slots_taken(now));
  if (pairs_.slots_taken(now) >= slots || pairs_.running() >= 2 * cores_) return std::nullopt;
  const MissingPair* next = nullptr;
  std::pair<bool, std::chrono::steady_clock::duration> best;
  for (const MissingPair& one : situation.missing) {
    // An entrant who is playing gets another core only if that would be idle.
    const std::pair place(pairs_.is_running(one.entrant) || pairs_.is_running(one.rival_entrant),
                          pairs_.place_of(one.entrant));
    if ((next != nullptr && place >= best) || (place.first && pairs_.running() >= slots) ||
        started_.contains(one.pairing) || !is_playable(one.pairing, now))
      continue;
    next = &one;
    best = place;
  }
  if (next == nullptr) return std::nullopt;
  return start(pairs_, *next, now);
}

void Queue::finish(const Ticket& ticket, Instant now) {
  (ticket.pair.pairing.kind == MatchKind::trial ? trials_ : pairs_).finish(ticket.id, now);
}

bool Queue::is_aside(SubmissionId submission, Instant now) const {
  const auto found = aside_.find(submission);
  return found != aside_.end() && now < found->second;
}

bool Queue::has_trials(const Situation& situation, Instant now) const {
  return std::ranges::any_of(situation.overview.queue,
                             [&](const Submission& one) { return !is_aside(one.id, now); });
}

bool Queue::has_pairs(const Situation& situation, Instant now) const {
  return std::ranges::any_of(situation.missing,
                             [&](const MissingPair& one) { return is_playable(one.pairing, now); });
}

std::vector<SubmissionId> Queue::on_trial() const {
  std::vector<SubmissionId> ids;
  for (const Pairing& pairing : started_) {
    if (pairing.kind == MatchKind::trial) ids.push_back(pairing.submission);
  }
  return ids;
}

}  // namespace holmgang::league
