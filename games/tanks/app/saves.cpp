#include "app/saves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/app/messages.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::tanks::app {
namespace {

namespace fs = std::filesystem;

constexpr Format battle_format{"saved game", 1, limits::unpacked_bytes};
constexpr std::string_view battle_extension = ".hbattle";

std::vector<fs::path> files_of(const PlayerFolder& player, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(player.path(), unreadable)) {
    if (entry.path().extension() == extension && entry.is_regular_file(unreadable)) files.push_back(entry);
  }
  return files;
}

/// With the folder locked, so that a temporary file can only be what a crash left.
void remove_unfinished_writes(const PlayerFolder& player) {
  std::error_code stays;
  for (const fs::path& file : files_of(player, ".tmp")) {
    if (file.filename().string().starts_with(".holmgang-")) fs::remove(file, stays);
  }
}

}  // namespace

SavedBattle read_battle(const fs::path& file) {
  SavedBattle saved;
  read_sealed(battle_format, file, ref_to(saved));
  return saved;
}

std::vector<ListedSave> saves_of(const PlayerFolder& player) {
  std::vector<ListedSave> saves;
  for (const fs::path& file : files_of(player, battle_extension)) {
    ListedSave& save = saves.emplace_back(ListedSave{.name = file.filename()});
    try {
      save.saved = read_battle(file);
      std::string().swap(save.saved.match);
    } catch (const InputError& error) {
      save.error = error.what();
    }
  }
  std::ranges::sort(saves, {},
                    [](const ListedSave& save) { return std::pair(-save.saved.saved_at, save.name); });
  return saves;
}

fs::path find_save(const PlayerFolder& player, const std::string& name) {
  for (const fs::path& file : files_of(player, battle_extension)) {
    if (file.filename().string() == name) return file;
  }
  throw HttpError(404, fmt::format("there is no save {} in {}", in_quotes(name), player.path().string()));
}

std::string write_save(const PlayerFolder& player, std::string name, const SavedBattle& saved) {
  const std::string bytes = seal(battle_format, ref_to(saved));
  const bool is_new = name.empty();
  player.with_lock([&] {
    if (is_new) name = dated_name(player.path(), saved.automatic ? "autosave" : "save", battle_extension);
    write_file(player.path() / name, bytes);
    if (is_new && saved.automatic) remove_unfinished_writes(player);
  });
  return name;
}

}  // namespace holmgang::tanks::app
