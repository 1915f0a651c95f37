#include "server/live/publisher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/replay/seat_journal.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::server {

Publisher::Publisher(const Context& context, Match& match, Viewers& viewers, const Value::Object& header,
                     std::vector<FreshLuck> luck)
    : context_(context), match_(match), viewers_(viewers) {
  const GameEntry& game = context.registry.game(match.config().game);
  streams_.try_emplace(std::nullopt, game, match, scene_, std::nullopt);
  for (const Seat seat : people_in(match.config())) streams_.try_emplace(seat, game, match, scene_, seat);
  for (const auto& [seat, stream] : streams_) viewers.publish(seat, stream.header(header));
  if (people_in(match.config()).empty()) history_ = std::make_shared<MatchHistory>(std::move(luck));
  publish_tick();
}

void Publisher::keep_history() {
  history_->record(match_);
  for (Seat seat = 0; seat < match_.layout().seats(); ++seat) {
    if (const SeatJournal* journal = match_.journal(seat))
      history_->set_senses(seat, journal->stored().senses);
  }
}

void Publisher::publish_tick() {
  if (history_) keep_history();
  for (auto& [seat, stream] : streams_) {
    if (const std::optional<WatchRequest> request = seat ? viewers_.take_watch_request(*seat) : std::nullopt)
      stream.watch_team(request->step, request->playing);
    viewers_.publish(seat, stream.tick(), stream.starts_a_stretch());
  }
}

void Publisher::report_crashes(const HostedMatch& hosted) {
  for (Seat seat = 0; seat < match_.layout().seats(); ++seat) {
    const detail::AgentSlot& slot = match_.slot(seat);
    if (!slot.crashed || !crashed_.insert(seat).second) continue;
    const std::string log = hosted.log_of(seat);
    // Everyone gets this, and people must not read what others print.
    const std::string traceback = traceback_of(seat);
    viewers_.report_crash(seat, slot.error,
                          traceback.empty() && people_in(match_.config()).empty() ? log : traceback);
    const std::string& name = match_.config().seats[seat].name;
    if (!announced_.insert(name).second) continue;
    context_.announce(fmt::format("Seat {} ({}) crashed: {}", seat, name, slot.error));
    for (const std::string_view line : split(log, '\n')) {
      if (!line.empty()) context_.announce(fmt::format("  | {}", line));
    }
  }
}

void Publisher::publish_end(Value end, const MatchResult& result) {
  viewers_.close([&](std::optional<Seat> viewed) {
    MatchResult disclosed = streams_.at(viewed).disclosure().of(result);
    for (TeamResult& team : disclosed.teams) {
      for (PlayerResult& player : team.players) {
        if (player.log.empty()) player.log = traceback_of(player.seat);
      }
    }
    end.set("result", to_value(ref_to(disclosed)));
    return line_of(end);
  });
}

std::string Publisher::traceback_of(Seat seat) const {
  const SeatJournal* journal = match_.journal(seat);
  if (journal == nullptr) return "";
  const std::vector<JournalEntry>& entries = journal->stored().entries;
  const auto crash = std::ranges::find(entries, JournalKind::crash, &JournalEntry::kind);
  return crash == entries.end() ? "" : crash->traceback;
}

}  // namespace holmgang::server
