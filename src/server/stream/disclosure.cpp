#include "server/stream/disclosure.hpp"

#include "lab/report/path_redactor.hpp"

namespace holmgang::server {

SeatSet SeatSet::all() {
  SeatSet every;
  every.all_ = true;
  return every;
}

std::vector<JournalEntry> Disclosure::of(const std::vector<JournalEntry>& journal) const {
  std::vector<JournalEntry> disclosed;
  for (const JournalEntry& entry : journal) {
    const bool is_crash = entry.kind == JournalKind::crash;
    if (logs.contains(entry.seat) || entry.kind == JournalKind::timeout || (is_crash && all_crashes)) {
      disclosed.push_back(entry);
    } else if (is_crash) {
      disclosed.push_back({.tick = entry.tick, .seat = entry.seat, .kind = entry.kind});
    }
  }
  return disclosed;
}

std::string Disclosure::of_name(Seat seat, const std::string& name) const {
  return logs.contains(seat) ? name : lab::PathRedactor("/").argument(name);
}

MatchResult Disclosure::of(MatchResult result) const {
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      if (logs.contains(player.seat)) continue;
      player.agent = of_name(player.seat, player.agent);
      player.log.clear();
      if (!player.faults.crashed || !all_crashes) player.error.clear();
    }
  }
  return result;
}

Value Disclosure::of_annotations(const Value& by_seat, const Value& blank) const {
  Value::List disclosed;
  disclosed.reserve(by_seat.list().size());
  for (const Value& own : by_seat.list())
    disclosed.push_back(annotations.contains(static_cast<Seat>(disclosed.size())) ? own : blank);
  return disclosed;
}

}  // namespace holmgang::server
