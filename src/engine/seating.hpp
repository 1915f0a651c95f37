#pragma once

#include "holmgang/engine/registry.hpp"

// How the agents of teams, mixed or not, come to their seats.
namespace holmgang {

struct ResolvedMember {
  SeatConfig seat;
  int count = 0;  ///< As in a TeamMember.
};

/// A team whose agents have been checked, but whose size is not yet known.
struct ResolvedTeam {
  std::string name;
  std::vector<ResolvedMember> members;  ///< One without a count, unless the team is mixed.
};

/// Throws InputError for a mixed team, an unknown name or a value out of range.
SeatConfig resolve_seat(const GameEntry& game, const AgentSpec& spec);
ResolvedTeam resolve_team(const GameEntry& game, const AgentSpec& team);

/// Throws InputError unless the members fit the team `side` of the layout. So do the two below.
void check_fit(const ResolvedTeam& team, const Layout& layout, int side);
/// The member that plays `seat`, if `team` plays that seat's side.
const SeatConfig& member_in_seat(const ResolvedTeam& team, const Layout& layout, Seat seat);
/// All the seats of a match.
std::vector<SeatConfig> seat_teams(const Layout& layout, const std::vector<ResolvedTeam>& teams);

/// "seat 1", "seats 0, 1, 2".
std::string seats_in_words(const std::vector<Seat>& seats);

}  // namespace holmgang
