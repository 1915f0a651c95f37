#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "holmgang/ai/q_table.hpp"
#include "holmgang/engine/config.hpp"

// An agent can be trained if it declares these fields:
//
//   parameters: std::optional<ai::QTable> table   What it knows as a match starts; none if it is untrained.
//               bool learning                     Whether it explores and takes lessons in this match.
//   memory:     ai::QTable lessons                What this match has taught it. It starts as a blank table.
//
// The table is a parameter like any other, so its numbers, and no path, go into tournaments, replays and
// saves. A match never changes it. The agent may also have `static TrainingPlan training()`.
namespace holmgang {

struct GameEntry;
class Match;

inline constexpr std::string_view table_extension = ".htable";

/// What an agent has learned: the content of a table file.
struct Learned {
  std::string game, agent;
  int matches = 0;  ///< That it has learned from.
  ai::QTable table;

  /// Adds the lessons of the team's seats, and counts one match. The match need not be over. Seats that were
  /// not learning, or whose table does not fit, add nothing.
  void learn_from(const Match& match, int team);
  void fields(Fields& f);
};

/// The lessons of the team's seats, pooled. None if no agent there can learn.
std::optional<ai::QTable> lessons_of(const Match& match, int team);

/// A blank table, or none if the agent cannot learn. Throws InputError if the game has no such agent.
std::optional<Learned> untrained(const GameEntry& game, std::string_view agent);

enum class Learning : std::uint8_t { off, on };

/// The same agent with this table.
AgentSpec with_table(AgentSpec agent, const ai::QTable& table, Learning learning);

/// Throws InputError, naming the file, if it is damaged, newer, or not of one of the game's agents as it is
/// now.
Learned load_learned(const GameEntry& game, const std::filesystem::path& path);
/// The old file stays whole if this fails.
void save_learned(const Learned& learned, const std::filesystem::path& path);

}  // namespace holmgang
