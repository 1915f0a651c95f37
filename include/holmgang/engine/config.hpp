#pragma once

#include <functional>
#include <string>
#include <vector>

#include "holmgang/core/settings.hpp"
#include "holmgang/engine/game.hpp"

namespace holmgang {

class Registry;
struct TeamMember;

/// An agent as a user asks for it.
struct AgentSpec {
  std::string agent;    ///< A registered name, or empty for an external seat.
  Settings settings;    ///< The agent's parameters and the game's seat options.
  std::string name;     ///< For scoreboards; by default the agent's.
  std::string origin;   ///< Where `agent` was named, for messages.
  std::string program;  ///< What `run` starts for an external seat: a file, a folder or `cmd:COMMAND`.
  std::string preset;   ///< The file that named `program`, if one did. Its words do not widen a sandbox.
  /// Makes it a mixed team, which has no `agent` or `program`. Its `settings` follow those of each member.
  std::vector<TeamMember> members;

  void fields(Fields& f);
};

/// Members fill a team's seats in order. Those without a count share the seats that are left. If none has a
/// count, they take turns.
struct TeamMember {
  AgentSpec agent;  ///< Never a mixed team.
  int count = 0;    ///< Of its seats, or zero for none given.

  void fields(Fields& f);
};

/// The agents of a mixed team, without the team's `settings`. Any other agent is its own one member.
std::vector<std::reference_wrapper<AgentSpec>> members_of(AgentSpec& team);
std::vector<std::reference_wrapper<const AgentSpec>> members_of(const AgentSpec& team);

/// Who plays each of a team's seats, with all its settings. Throws InputError if a mixed team does not fit.
std::vector<AgentSpec> agents_by_seat(const AgentSpec& team, int seats);

struct SeatSpec {
  Seat seat = 0;
  AgentSpec agent;

  void fields(Fields& f);
};

/// A match as a user asks for it.
struct MatchPlan {
  std::string game;
  std::vector<AgentSpec> teams;  ///< Each fills one team.
  Seed seed = 0;
  Settings rules;
  std::vector<SeatSpec> seats;  ///< These replace their team's agent in single seats.

  void fields(Fields& f);
};

struct SeatConfig {
  std::string name;
  std::string agent;
  Value parameters = Value::Object{};
  Value options = Value::Object{};
  std::string program;
  /// The text of those of a program's `parameters` whose value does not give it back, such as `1.10`.
  Value spellings = Value::Object{};

  /// Each of `parameters` as it was written.
  Settings written_parameters() const;
  void fields(Fields& f);
};

/// A plan that has been checked, with every default written out. Replays and saves hold this.
struct MatchConfig {
  std::string game;
  int rules_version = 0;
  Seed seed = 0;
  Value rules;
  Layout layout;
  std::vector<SeatConfig> seats;

  /// Throws InputError if the parts disagree, as they may in a damaged file.
  void check() const;
  void fields(Fields& f);
};

/// Throws InputError for an unknown name or a value out of range.
MatchConfig resolve(const Registry& registry, const MatchPlan& plan);

}  // namespace holmgang
