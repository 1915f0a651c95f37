#include "app/profile.hpp"

#include <dirent.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <chrono>
#include <optional>

#include "holmgang/app/messages.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::tanks::app {
namespace {

namespace fs = std::filesystem;

constexpr Format profile_format{"profile", 1, std::size_t{1} << 24U};
constexpr int longest_player_name = 64;
constexpr std::size_t letters_in_an_id = 16;

std::string player_name(std::string_view typed) {
  std::string name = without_controls(trimmed(typed));
  const auto starts_a_character = [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80; };
  if (name.empty() || std::ranges::count_if(name, starts_a_character) > longest_player_name)
    throw InputError(fmt::format("a name needs from 1 to {} characters", longest_player_name));
  check_visible_name(name);
  return name;
}

/// The letters only help people to find the folder. The hash tells names apart, on any file system.
std::string id_for(const std::string& name) {
  std::string letters;
  for (const char c : lower_case(name)) {
    if (((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) && letters.size() < letters_in_an_id) letters += c;
  }
  return fmt::format("{}-{}", letters.empty() ? "player" : letters, hash_text(hash_of(ref_to(name))));
}

void unlock_and_close(DIR* folder) {
  flock(dirfd(folder), LOCK_UN);  // An agent that is being started may hold a copy of the descriptor.
  closedir(folder);
}

void with_folder_lock(const fs::path& path, const std::function<void()>& work) {
  const std::unique_ptr<DIR, decltype(&unlock_and_close)> folder(opendir(path.c_str()), unlock_and_close);
  while (!folder || flock(dirfd(folder.get()), LOCK_EX) != 0) {
    if (const int cause = errno; !folder || cause != EINTR)
      throw std::system_error(cause, std::generic_category(), "cannot lock " + path.string());
  }
  work();
}

/// Where a player's folder goes in one step, before its files are deleted one by one.
fs::path trash_in(const fs::path& root) { return root / ".deleted"; }

/// No other thread or server adds, renames or deletes a player meanwhile. Take it before a player's own lock.
void with_players_lock(const fs::path& root, const std::function<void()>& work) {
  with_folder_lock(root, [&] {
    std::error_code stays;
    fs::remove_all(trash_in(root), stays);  // What a crash left.
    work();
  });
}

std::optional<PlayerFolder> player_named(const fs::path& root, const std::string& name) {
  for (const PlayerFolder& player : PlayerFolder::all_in(root)) {
    try {
      if (player.profile().name == name) return player;
    } catch (const InputError&) {
      // Nobody is to start afresh under what was probably their name.
      if (player.id() == id_for(name)) throw;
    }
  }
  return std::nullopt;
}

}  // namespace

std::int64_t Profile::gold() const {
  std::int64_t total = 0;
  for (const Earnings& earned : earnings) total += earned.gold;
  for (const Purchase& purchase : purchases) total -= purchase.price;
  return total;
}

Earnings& Profile::earnings_of(std::uint64_t battle) {
  const auto found = std::ranges::find(earnings, battle, &Earnings::battle);
  return found != earnings.end() ? *found : earnings.emplace_back(Earnings{battle});
}

bool Profile::owns(const ModelSheet& sheet) const {
  return sheet.price == 0 || std::ranges::count(purchases, name_of(sheet.model), &Purchase::tank) > 0;
}

void Profile::choose(const ModelSheet& sheet) {
  const char* wanted = name_of(sheet.model);
  if (!owns(sheet)) {
    if (gold() < sheet.price)
      throw InputError(fmt::format("{} costs {} gold, and you have {}", wanted, sheet.price, gold()));
    purchases.push_back({wanted, sheet.price});
  }
  tank = wanted;
}

const char* Profile::chosen_tank() const {
  for (const ModelSheet& sheet : models) {
    if (tank == name_of(sheet.model) && owns(sheet)) return name_of(sheet.model);
  }
  return name_of(Model::light);
}

std::int64_t wall_time() {
  const auto passed = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(passed).count();
}

Profile read_profile(const fs::path& file) {
  Profile profile;
  read_sealed(profile_format, file, ref_to(profile));
  return profile;
}

PlayerFolder PlayerFolder::for_name(const fs::path& root, std::string_view typed) {
  const Profile fresh{.name = player_name(typed)};
  const std::string id = id_for(fresh.name);
  PlayerFolder player(root / id);
  make_folder(root);
  with_players_lock(root, [&] {
    if (const auto known = player_named(root, fresh.name)) {
      player = *known;
      return;
    }
    // A player who was renamed may have the id.
    for (int number = 2; fs::exists(player.profile_file()); ++number)
      player = PlayerFolder(root / fmt::format("{}-{}", id, number));
    make_folder(player.path());
    write_file(player.profile_file(), seal(profile_format, ref_to(fresh)));
  });
  return player;
}

std::vector<PlayerFolder> PlayerFolder::all_in(const fs::path& root) {
  std::vector<PlayerFolder> players;
  std::error_code unreadable;
  for (const fs::path& folder : fs::directory_iterator(root, unreadable)) {
    if (const PlayerFolder player(folder); fs::exists(player.profile_file(), unreadable))
      players.push_back(player);
  }
  std::ranges::sort(players, {}, &PlayerFolder::id);
  return players;
}

PlayerFolder PlayerFolder::with_id(const fs::path& root, const std::string& id) {
  for (const PlayerFolder& player : all_in(root)) {
    if (player.id() == id) return player;
  }
  throw HttpError(404, fmt::format("there is no player {} in {}", in_quotes(id), root.string()));
}

void PlayerFolder::with_lock(const std::function<void()>& work) const { with_folder_lock(path_, work); }

BattleLock PlayerFolder::try_battle_lock(int operation) const {
  const fs::path path = path_ / "battle.lock";
  std::FILE* file = std::fopen(path.c_str(), "a+e");
  if (file == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot open " + path.string());
  const BattleLock lock(file, [](std::FILE* locked) {
    flock(fileno(locked), LOCK_UN);
    std::fclose(locked);
  });
  return flock(fileno(file), operation | LOCK_NB) == 0 ? lock : nullptr;
}

BattleLock PlayerFolder::lock_for_battle() const {
  BattleLock lock;
  with_lock([&] { lock = try_battle_lock(LOCK_SH); });
  return lock;
}

void PlayerFolder::change(const std::function<void(Profile&)>& edit) const {
  with_lock([&] {
    Profile changed = profile();
    edit(changed);
    write_file(profile_file(), seal(profile_format, ref_to(changed)));
  });
}

void PlayerFolder::rename(std::string_view typed) const {
  const std::string name = player_name(typed);
  with_players_lock(path_.parent_path(), [&] {
    if (const auto other = player_named(path_.parent_path(), name); other && other->id() != id())
      throw InputError(fmt::format("there is a player called {} already", in_quotes(name)));
    change([&](Profile& renamed) { renamed.name = name; });
  });
}

void PlayerFolder::remove() const {
  const fs::path trash = trash_in(path_.parent_path());
  with_players_lock(path_.parent_path(), [&] {
    with_lock([&] {
      const std::string name = profile().name;
      if (!try_battle_lock(LOCK_EX)) {
        throw HttpError(409, fmt::format("{} is in a battle on another server; leave that battle first",
                                         in_quotes(name)));
      }
      make_folder(trash);
      fs::rename(path_, trash / id());
    });
    fs::remove_all(trash);
  });
}

}  // namespace holmgang::tanks::app
