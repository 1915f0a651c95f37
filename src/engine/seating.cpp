#include "engine/seating.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

/// For each seat, the index of its member. A member without a seat would make the team another one.
template <class Member>
std::vector<int> seating_of(const std::string& team, const std::vector<Member>& members, int seats) {
  if (members.size() == 1 && members.front().count <= 0) return std::vector(seats, 0);
  std::int64_t counted = 0;
  for (const Member& member : members) counted += std::max(member.count, 0);
  const auto sharers = std::ranges::count_if(members, [](const Member& member) { return member.count <= 0; });
  const std::int64_t needed = counted + sharers;
  if (needed > seats || (sharers == 0 && needed < seats)) {
    throw InputError(fmt::format("the mixed team {} is for {}{} player{}, but its team has {}",
                                 in_quotes(team), sharers > 0 ? "at least " : "", needed,
                                 needed == 1 ? "" : "s", seats));
  }
  std::vector<int> seating;
  seating.reserve(seats);
  if (counted == 0) {
    for (int seat = 0; seat < seats; ++seat) seating.push_back(seat % static_cast<int>(sharers));
    return seating;
  }
  std::int64_t shares_left = sharers, seats_left = seats - counted;
  for (int index = 0; index < std::ssize(members); ++index) {
    std::int64_t count = members[index].count;
    if (count <= 0) {
      count = (seats_left + shares_left - 1) / shares_left;
      seats_left -= count;
      --shares_left;
    }
    seating.insert(seating.end(), count, index);
  }
  return seating;
}

AgentSpec with_team_settings(AgentSpec member, const AgentSpec& team) {
  member.settings.insert(member.settings.end(), team.settings.begin(), team.settings.end());
  return member;
}

template <class Spec>
std::vector<std::reference_wrapper<Spec>> member_references(Spec& team) {
  if (team.members.empty()) return {std::ref(team)};
  std::vector<std::reference_wrapper<Spec>> agents;
  agents.reserve(team.members.size());
  for (auto& member : team.members) agents.emplace_back(member.agent);
  return agents;
}

}  // namespace

std::vector<std::reference_wrapper<AgentSpec>> members_of(AgentSpec& team) { return member_references(team); }

std::vector<std::reference_wrapper<const AgentSpec>> members_of(const AgentSpec& team) {
  return member_references(team);
}

std::vector<AgentSpec> agents_by_seat(const AgentSpec& team, int seats) {
  std::vector<AgentSpec> agents;
  if (team.members.empty()) {
    agents.assign(seats, team);
    return agents;
  }
  agents.reserve(seats);
  for (const int index : seating_of(team.name, team.members, seats))
    agents.push_back(with_team_settings(team.members[index].agent, team));
  return agents;
}

ResolvedTeam resolve_team(const GameEntry& game, const AgentSpec& team) {
  ResolvedTeam resolved{team.name};
  if (team.members.empty()) resolved.members.push_back({resolve_seat(game, team)});
  for (const auto& [agent, count] : team.members)
    resolved.members.push_back({resolve_seat(game, with_team_settings(agent, team)), count});
  return resolved;
}

void check_fit(const ResolvedTeam& team, const Layout& layout, int side) {
  seating_of(team.name, team.members, static_cast<int>(std::ranges::count(layout.team_of_seat, side)));
}

const SeatConfig& member_in_seat(const ResolvedTeam& team, const Layout& layout, Seat seat) {
  const std::vector<int>& sides = layout.team_of_seat;
  const auto size = static_cast<int>(std::ranges::count(sides, sides.at(seat)));
  const auto place = std::count(sides.begin(), sides.begin() + seat, sides[seat]);
  return team.members[seating_of(team.name, team.members, size)[place]].seat;
}

std::vector<SeatConfig> seat_teams(const Layout& layout, const std::vector<ResolvedTeam>& teams) {
  std::vector<SeatConfig> configs;
  configs.reserve(layout.seats());
  for (Seat seat = 0; seat < layout.seats(); ++seat)
    configs.push_back(member_in_seat(teams.at(layout.team_of_seat[seat]), layout, seat));
  return configs;
}

std::string seats_in_words(const std::vector<Seat>& seats) {
  return fmt::format("seat{} {}", seats.size() == 1 ? "" : "s", fmt::join(seats, ", "));
}

}  // namespace holmgang
