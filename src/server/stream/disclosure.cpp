#include "server/stream/disclosure.hpp"

#include "lab/report/path_redactor.hpp"

namespace holmgang::server {

SeatSet SeatSet::all() {
  SeatSet every;
  every.all_ = true;
  return every;
}

Disclosure Disclosure::to_team(int team, const Layout& layout) {
  std::set<Seat> seats;
  for (Seat seat = 0; seat < layout.seats(); ++seat) {
    if (layout.team_of_seat[seat] == team) seats.insert(seat);
  }
  const SeatSet own(seats);
  return {.logs = own, .annotations = own};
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

std::string Disclosure::of_name(Seat seat, int team, const std::string& name) const {
  if (team < std::ssize(team_names)) return team_names[team];
  return logs.contains(seat) ? name : lab::PathRedactor("/").argument(name);
}

MatchResult Disclosure::of(MatchResult result) const {
  for (std::size_t index = 0; index < result.teams.size(); ++index) {
    TeamResult& team = result.teams[index];
    if (index < team_names.size()) team.name = team_names[index];
    for (PlayerResult& player : team.players) {
      player.agent = of_name(player.seat, static_cast<int>(index), player.agent);
      if (logs.contains(player.seat)) continue;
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
