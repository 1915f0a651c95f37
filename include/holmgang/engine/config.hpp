#pragma once

#include <string>
#include <vector>

#include "holmgang/core/settings.hpp"
#include "holmgang/engine/game.hpp"

namespace holmgang {

class Registry;

/// An agent as a user asks for it.
struct AgentSpec {
  std::string agent;    ///< A registered name, or empty for an external seat.
  Settings settings;    ///< The agent's parameters and the game's seat options.
  std::string name;     ///< For scoreboards; by default the agent's.
  std::string origin;   ///< Where `agent` was named, for messages.
  std::string program;  ///< What `run` starts for an external seat: a file, a folder or `cmd:COMMAND`.
  std::string preset;   ///< The file that named `program`, if one did. Its words do not widen a sandbox.

  void fields(Fields& f);
};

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
