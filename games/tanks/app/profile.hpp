#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>

#include "holmgang/tanks/rules.hpp"

namespace holmgang::tanks::app {

/// What one battle has given a player, however often it was saved and loaded.
struct Earnings {
  std::uint64_t battle = 0;
  std::int64_t gold = 0;  ///< The highest score that it has reached.
  bool taught = false;    ///< Whether the learner has counted it.

  void fields(Fields& f) {
    f("battle", battle);
    f("gold", gold).range(0, 1e12);
    f("taught", taught);
  }
};

struct Purchase {
  std::string tank;
  int price = 0;

  void fields(Fields& f) {
    f("item", tank);
    f("price", price).range(0, 2e9);
  }
};

/// One player. Gold is no running total but follows from the two lists, so that writing down a payment twice
/// changes nothing.
struct Profile {
  std::string name;
  std::int64_t last_chosen = 0;  ///< As `wall_time`.
  std::string tank, difficulty;  ///< For the next battle. Empty for the defaults.
  std::vector<Earnings> earnings;
  std::vector<Purchase> purchases;
  int resets = 0;  ///< Of what the learner has learned.

  std::int64_t gold() const;
  /// Added if it is new.
  Earnings& earnings_of(std::uint64_t battle);
  bool owns(const ModelSheet& sheet) const;
  /// Buys it too, unless it is owned. Throws InputError if the gold does not suffice.
  void choose(const ModelSheet& sheet);
  const char* chosen_tank() const;

  void fields(Fields& f) {
    f("name", name);
    f("last_chosen", last_chosen);
    f("item", tank);
    f("difficulty", difficulty);
    f("takings", earnings);
    f("purchases", purchases);
    f("resets", resets).range(0, 2e9);
  }
};

/// Microseconds since 1970.
std::int64_t wall_time();

/// Throws InputError, naming the file, if it is damaged or newer.
Profile read_profile(const std::filesystem::path& file);

/// Keeps every server from deleting a player, until it is reset or its process dies.
using BattleLock = std::shared_ptr<std::FILE>;

/// The folder with a player's profile, saves and learned table. Its name is the id, which never changes.
class PlayerFolder {
 public:
  /// That of the player with this name, made if it is new. Throws InputError for a blank or overlong name.
  static PlayerFolder for_name(const std::filesystem::path& root, std::string_view typed);
  /// In order of their ids.
  static std::vector<PlayerFolder> all_in(const std::filesystem::path& root);
  /// Throws HttpError.
  static PlayerFolder with_id(const std::filesystem::path& root, const std::string& id);

  const std::filesystem::path& path() const { return path_; }
  std::string id() const { return path_.filename(); }

  /// Holds the folder against all other threads and servers meanwhile. A process that dies releases it.
  void with_lock(const std::function<void()>& work) const;

  BattleLock lock_for_battle() const;

  // These throw InputError for a damaged profile, and leave it as it is.
  Profile profile() const { return read_profile(profile_file()); }
  /// Reads, changes and writes it under the lock. If `edit` throws, nothing is written.
  void change(const std::function<void(Profile&)>& edit) const;
  /// Also throws if the name is unfit, or another player's.
  void rename(std::string_view typed) const;
  /// With all its files, or after a crash with none. Also throws while the player is in a battle.
  void remove() const;

 private:
  explicit PlayerFolder(std::filesystem::path path) : path_(std::move(path)) {}
  std::filesystem::path profile_file() const { return path_ / "player.hprofile"; }
  /// Null if `operation`, which is that of `flock`, would have to wait. Call it under the folder's lock.
  BattleLock try_battle_lock(int operation) const;

  std::filesystem::path path_;
};

}  // namespace holmgang::tanks::app
