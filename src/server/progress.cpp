#include "server/progress.hpp"

#include <algorithm>
#include <mutex>

#include "holmgang/app.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"

namespace holmgang::server {
namespace {

constexpr Format progress_format{"progress", 1, limits::configuration_bytes};

struct GameProgress {
  std::string game;
  int levels_won = 0;

  void fields(Fields& f) {
    f("game", game);
    f("levels_won", levels_won);
  }
};

struct StoredProgress {
  std::vector<GameProgress> games;

  void fields(Fields& f) { f("games", games); }

  int& levels_won(const std::string& game) {
    const auto found = std::ranges::find(games, game, &GameProgress::game);
    return (found != games.end() ? *found : games.emplace_back(GameProgress{game})).levels_won;
  }
};

StoredProgress read_progress(const std::filesystem::path& file) {
  StoredProgress progress;
  std::error_code unreadable;
  if (std::filesystem::exists(file, unreadable)) read_sealed(progress_format, file, ref_to(progress));
  return progress;
}

}  // namespace

int Progress::levels_won(const std::string& game) const { return read_progress(file_).levels_won(game); }

void Progress::note(const MatchConfig& config, const MatchResult& result) const {
  const Value* rule = config.rules.find("level");
  const std::int64_t* level = rule == nullptr ? nullptr : rule->get<std::int64_t>();
  const auto has_won = [&](Seat seat) { return config.layout.team_of_seat[seat] == result.winner; };
  if (level == nullptr || std::ranges::none_of(people_in(config), has_won)) return;

  static std::mutex writing;
  const std::scoped_lock lock(writing);
  StoredProgress progress = read_progress(file_);
  int& best = progress.levels_won(config.game);
  if (*level <= best) return;
  best = static_cast<int>(*level);
  std::filesystem::create_directories(file_.parent_path());
  write_file(file_, seal(progress_format, ref_to(progress)));
}

}  // namespace holmgang::server
