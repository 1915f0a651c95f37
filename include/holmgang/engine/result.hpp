#pragma once

#include <optional>
#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"
#include "holmgang/core/random.hpp"
#include "holmgang/engine/seat.hpp"

namespace holmgang {

struct Faults {
  int timeouts = 0;
  int invalid_actions = 0;
  bool crashed = false;

  void fields(Fields& f);
};

struct PlayerResult {
  Seat seat = 0;
  std::string agent;
  double score = 0;
  Value stats;
  Faults faults;
  std::string error;  ///< Why the agent crashed, or else why its first invalid action was refused.
  std::string log;    ///< The end of what an agent in a process of its own wrote to stderr.

  void fields(Fields& f);
};

struct TeamResult {
  std::string name;
  double score = 0;
  std::vector<PlayerResult> players;
  bool forfeited = false;  ///< By a crash. Such a team gets no point, even if nobody wins.

  void fields(Fields& f);
};

/// The `end` of a match in which at most one team has not forfeited.
inline constexpr const char* forfeit_ending = "forfeit";

/// How a match ended, or how it stands.
struct MatchResult {
  std::string game;
  int rules_version = 0;
  Seed seed = 0;
  int turns = 0;
  double game_seconds = 0;
  std::string end;  ///< The game's word for why it ended, or "forfeit", or "unfinished".
  std::optional<int> winner;
  std::string hash;
  std::vector<TeamResult> teams;

  void fields(Fields& f);
};

}  // namespace holmgang
