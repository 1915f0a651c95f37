#pragma once

#include <filesystem>
#include <functional>

#include "holmgang/detail/career.hpp"

namespace holmgang::server {

/// What one battle has given a player, over all its sittings and reloads.
struct Takings {
  std::uint64_t battle = 0;
  std::int64_t gold = 0;  ///< The highest score that it has reached.
  bool taught = false;    ///< Whether a learning enemy has counted it.

  void fields(Fields& f);
};

struct Purchase {
  std::string item;
  int price = 0;

  void fields(Fields& f);
};

/// One player of one game. Gold is no running total but follows from the two lists, so that writing down a
/// payment twice changes nothing.
struct Profile {
  std::string name;
  std::int64_t last_chosen = 0;  ///< As `wall_time`.
  std::string item, difficulty;  ///< For the next battle. Empty for the game's first.
  std::vector<Takings> takings;
  std::vector<Purchase> purchases;
  int resets = 0;  ///< Of what the enemy has learned.

  std::int64_t gold() const;
  /// Added if it is new.
  Takings& takings_of(std::uint64_t battle);
  bool owns(const ShopItem& ware) const;
  /// Buys it too, unless it is owned. Throws InputError if the gold does not suffice.
  void choose(const ShopItem& ware);

  void fields(Fields& f);
};

/// Microseconds since 1970.
std::int64_t wall_time();

/// Throws InputError, naming the file, if it is damaged or newer.
Profile read_profile(const std::filesystem::path& file);

/// The folder with a player's profile, saves and learned tables.
class Home {
 public:
  /// Holds the folder against all other threads and servers. It is released if the process dies.
  class Lock {
   public:
    explicit Lock(const Home& home);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

   private:
    int descriptor_;
  };

  /// That of the player with this name, made if it is new. Throws InputError for a blank or overlong name.
  static Home for_name(const std::filesystem::path& root, std::string_view typed);
  /// In order of their ids.
  static std::vector<Home> all_in(const std::filesystem::path& root);
  /// Throws Refusal.
  static Home with_id(const std::filesystem::path& root, const std::string& id);

  const std::filesystem::path& folder() const { return folder_; }
  std::string id() const { return folder_.filename(); }

  // Both throw InputError for a damaged profile, and leave it as it is.
  Profile profile() const { return read_profile(profile_file()); }
  /// Reads, changes and writes it under the lock. If `edit` throws, nothing is written.
  Profile change(const std::function<void(Profile&)>& edit) const;

 private:
  explicit Home(std::filesystem::path folder) : folder_(std::move(folder)) {}
  std::filesystem::path profile_file() const { return folder_ / "player.hprofile"; }

  std::filesystem::path folder_;
};

}  // namespace holmgang::server
