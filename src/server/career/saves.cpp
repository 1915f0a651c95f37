#include "server/career/saves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "server/http/exchange.hpp"
#include "server/library.hpp"

namespace holmgang::server {
namespace {

namespace fs = std::filesystem;

constexpr Format battle_format{"saved game", 1, limits::unpacked_bytes};
constexpr std::string_view battle_extension = ".hbattle";

std::vector<fs::path> files_at_home(const Home& home, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(home.folder(), unreadable)) {
    if (entry.path().extension() == extension && entry.is_regular_file(unreadable)) files.push_back(entry);
  }
  return files;
}

/// With the home locked, so that a temporary file can only be what a crash left.
void remove_unfinished_writes(const Home& home) {
  std::error_code stays;
  for (const fs::path& file : files_at_home(home, ".tmp")) {
    if (file.filename().string().starts_with(".holmgang-")) fs::remove(file, stays);
  }
}

}  // namespace

void SavedBattle::fields(Fields& f) {
  f("battle", battle);
  f("item", item);
  f("difficulty", difficulty);
  f("pupil", pupil);
  f("resets", resets);
  f("automatic", automatic);
  f("saved_at", saved_at).range(0, 8e18);
  f("game_seconds", game_seconds);
  f("gold", gold).range(0, 1e12);
  f("match", match);
}

SavedBattle read_battle(const fs::path& file) {
  const std::string bytes = read_file(file, battle_format.most_bytes);
  return with_place(file.string(), [&] {
    SavedBattle saved;
    unseal(battle_format, bytes, ref_to(saved));
    if (const auto fault = find_invalid(ref_to(saved)))
      throw InputError("the saved game is corrupt: " + *fault);
    return saved;
  });
}

std::vector<ListedSave> saves_in(const Home& home) {
  std::vector<ListedSave> saves;
  for (const fs::path& file : files_at_home(home, battle_extension)) {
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

fs::path find_save(const Home& home, const std::string& name) {
  for (const fs::path& file : files_at_home(home, battle_extension)) {
    if (file.filename().string() == name) return file;
  }
  throw Refusal(404, fmt::format("there is no save {} in {}", in_quotes(name), home.folder().string()));
}

std::string write_save(const Home& home, std::string name, const SavedBattle& saved) {
  const std::string bytes = seal(battle_format, ref_to(saved));
  const Home::Lock lock(home);
  const bool is_new = name.empty();
  if (is_new) {
    const std::string stem = fmt::format("{}-{}", saved.automatic ? "autosave" : "save", time_stamp());
    name = stem + std::string(battle_extension);
    for (int number = 2; fs::exists(home.folder() / name); ++number)
      name = fmt::format("{}-{}{}", stem, number, battle_extension);
  }
  write_file(home.folder() / name, bytes);
  if (is_new && saved.automatic) remove_unfinished_writes(home);
  return name;
}

}  // namespace holmgang::server
