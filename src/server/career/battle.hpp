#pragma once

#include "holmgang/ai/q_table.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/engine/registry.hpp"
#include "server/career/saves.hpp"

namespace holmgang::server {

inline constexpr Seat players_seat = 0;
inline constexpr int enemy_team = 1;

/// Where the home keeps what a registered agent has learned.
std::filesystem::path table_file(const Home& home, const std::string& agent);

/// Ties a running match to its player's home, for one sitting. What cannot be written throws, and is made up
/// for by the next call that succeeds.
class Battle {
 public:
  /// `autosave` names the automatic save that this sitting continues, if any.
  Battle(const GameEntry& game, Home home, SavedBattle facts, const Match& match, std::string autosave = "");

  const Home& home() const { return home_; }
  /// For the stream's header.
  Value introduction() const;
  /// For the stream's end.
  Value takings() const;

  /// Pays for any rise of the score. Call it on each tick.
  void follow(const Match& match);
  /// Pays whatever is still owed.
  void pay(const Match& match);
  void save(const Match& match);
  /// Renews the sitting's automatic save if the match has moved on, or removes it if the match is over.
  void autosave(const Match& match);
  /// Adds a learning enemy's lessons to the player's table. Call it once, as the sitting ends.
  void teach(const Match& match) const;

 private:
  std::string write(const Match& match, const std::string& name, bool automatic);

  const GameEntry& game_;
  Home home_;
  SavedBattle facts_;
  std::string autosave_;
  int first_tick_, autosaved_tick_;
  std::optional<ai::QTable> first_lessons_;  ///< What the enemy had learned as the sitting began.
  std::int64_t paid_before_ = 0, paid_ = 0, score_seen_ = 0;
};

struct Sitting {
  Match match;
  Battle battle;
};

}  // namespace holmgang::server
