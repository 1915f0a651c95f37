#pragma once

#include "app/saves.hpp"
#include "holmgang/app.hpp"
#include "holmgang/engine/learning.hpp"

namespace holmgang::tanks::app {

/// The one difficulty that learns from a player's battles.
inline constexpr const char* learner = "learner";

std::filesystem::path table_file(const PlayerFolder& player);
/// What the learner has learned from this player. Throws InputError for a damaged table.
Learned learned_from(const GameEntry& game, const PlayerFolder& player);

/// Pays, saves and teaches for a live match of one player, who has seat 0. What cannot be written is made up
/// for by the next write that succeeds.
class Battle final : public MatchListener {
 public:
  /// `autosave` names the automatic save that it continues, if any.
  Battle(const GameEntry& game, PlayerFolder player, SavedBattle facts, const Match& match,
         std::string autosave = "");

  Value::Object header() const override;
  void on_tick(const Match& match) override;
  void on_pause(const Match& match) override;
  void on_save(const Match& match) override;
  void on_end(const Match& match, Value& end) override;

 private:
  /// Whatever is still owed.
  void pay(const Match& match);
  std::string write(const Match& match, const std::string& name, bool automatic) const;
  /// Renews the automatic save if the match has moved on, or removes it if the match is over.
  void autosave(const Match& match);
  /// Adds the learner's new lessons to the player's table.
  void teach(const Match& match);

  const GameEntry& game_;
  PlayerFolder player_;
  BattleLock lock_;
  SavedBattle facts_;
  std::string autosave_;
  int first_tick_, autosaved_tick_, taught_tick_;
  std::optional<ai::QTable> taught_;  ///< What the enemy had learned by `taught_tick_`.
  std::int64_t paid_before_ = 0, paid_ = 0, score_seen_ = 0;
};

}  // namespace holmgang::tanks::app
