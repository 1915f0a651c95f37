#pragma once

#include "app/profile.hpp"

namespace holmgang::tanks::app {

/// A battle at one moment: the content of a `.hbattle` file.
struct SavedBattle {
  std::uint64_t battle = 0;  ///< The same in all saves that stem from one new game.
  std::string tank, difficulty;
  std::string pupil;  ///< The agent that learns from this battle, if any.
  int resets = 0;     ///< The profile's when the battle began. After a later one it teaches nothing.
  bool automatic = false;
  std::int64_t saved_at = 0;  ///< As `wall_time`.
  double game_seconds = 0;
  std::int64_t gold = 0;
  std::string match;  ///< From `Match::save`.

  void fields(Fields& f) {
    f("battle", battle);
    f("item", tank);
    f("difficulty", difficulty);
    f("pupil", pupil);
    f("resets", resets);
    f("automatic", automatic);
    f("saved_at", saved_at).range(0, 8e18);
    f("game_seconds", game_seconds);
    f("gold", gold).range(0, 1e12);
    f("match", match);
  }
};

/// Throws InputError, naming the file, if it is damaged or newer.
SavedBattle read_battle(const std::filesystem::path& file);

struct ListedSave {
  std::string name;   ///< Of its file.
  SavedBattle saved;  ///< Without its match.
  std::string error;  ///< Why it cannot be read, if so.
};

/// Newest first, and then those that cannot be read.
std::vector<ListedSave> saves_of(const PlayerFolder& player);
/// The file of a name from the browser. Throws HttpError.
std::filesystem::path find_save(const PlayerFolder& player, const std::string& name);
/// Replaces the save `name`, or with an empty one makes a new save. Returns the name.
std::string write_save(const PlayerFolder& player, std::string name, const SavedBattle& saved);

}  // namespace holmgang::tanks::app
