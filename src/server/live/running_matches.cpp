#include "server/live/running_matches.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace holmgang::server {

std::string RunningMatches::add(std::unique_ptr<LiveMatch> match) {
  constexpr int most_running = 16;
  constexpr int most_finished = 4;  // So that a reload of the final scores still works.
  const std::scoped_lock lock(mutex_);
  const auto is_finished = [](const auto& entry) { return entry.second->viewers().closed(); };
  while (std::ranges::count_if(matches_, is_finished) > most_finished)
    matches_.erase(std::ranges::find_if(matches_, is_finished));
  if (std::ranges::count_if(matches_, std::not_fn(is_finished)) >= most_running)
    throw HttpError(429, fmt::format("{} matches are being played already; end one first", most_running));
  return matches_.emplace_back(std::to_string(++added_), std::move(match)).first;
}

void RunningMatches::end(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [own_id, match] : matches_) {
    if (own_id == id) match->end();
  }
}

void RunningMatches::clear() {
  const std::scoped_lock lock(mutex_);
  matches_.clear();
}

Value RunningMatches::list() const {
  Value::List running;
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, match] : matches_) {
    if (match->viewers().closed()) continue;
    Value::List names;
    for (const SeatConfig& seat : match->config().seats) names.emplace_back(seat.name);
    running.emplace_back(Value::Object{{"id", id},
                                       {"game", match->config().game},
                                       {"names", names},
                                       {"people", to_value(ref_to(people_in(match->config())))},
                                       {"absent", to_value(ref_to(match->viewers().absent()))}});
  }
  return running;
}

std::unique_ptr<Channel> RunningMatches::join(const std::string& id, std::optional<Seat> seat,
                                              std::function<void()> wake) {
  const std::scoped_lock lock(mutex_);
  return find(id).viewers().join(seat, std::move(wake));
}

std::shared_ptr<const MatchHistory> RunningMatches::history(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (auto history = find(id).history()) return history;
  throw HttpError(409, "a match with people can be inspected only in its replay");
}

LiveMatch& RunningMatches::find(const std::string& id) const {
  for (const auto& [own_id, match] : matches_) {
    if (own_id == id) return *match;
  }
  throw InputError("this match is not being played; if it has ended, it is among the replays");
}

}  // namespace holmgang::server
