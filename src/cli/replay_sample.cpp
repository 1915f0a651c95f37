#include "cli/replay_sample.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "cli/progress_bar.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/reported_states.hpp"
#include "hosting/workers.hpp"
#include "lab/tournament/rebuilt_replay.hpp"

namespace holmgang::cli {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> replays_in_folder(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (lower_case(entry.path().extension().string()) == ".hreplay") files.push_back(entry.path());
  }
  if (files.empty())
    throw InputError(folder.string() + ": " + (error ? error.message() : "there is no .hreplay file in it"));
  std::ranges::sort(files);
  return files;
}

void sample_replay(const fs::path& file, StateSampler& sampler) {
  const Replay replay = Replay::load(file);
  with_place(file.string(), [&] {
    const MatchConfig& config = replay.config();
    const std::vector<Seat> seats = sampler.choose_seats(config);
    sampler.add({replay.map()->hash(), config.seed, replay.result().hash}, seats,
                seats.empty() ? std::vector<ai::StateSequence>()
                              : sample_reported_states(replay, sampler.period_in(config)));
  });
}

/// The database is open only for moments, so that a running tournament is not held up.
class DatabaseSampler {
 public:
  DatabaseSampler(const Registry& registry, const lab::ResultsReader& results, StateSampler& sampler)
      : registry_(registry),
        file_(results.path()),
        setups_(with_place(file_.string(), [&] { return lab::StoredSetups(registry, results); })),
        sampler_(sampler) {
    if (results.count_matches() == 0) throw InputError(file_.string() + ": it holds no matches");
    // An entrant's own name means that entrant alone, even if others are the same bot.
    const bool by_name = std::ranges::any_of(results.agents(), [&](const lab::AgentRecord& agent) {
      return !agent.retired && agent.members.empty() && sampler.is_wanted(agent.name);
    });
    std::map<std::string, std::size_t> latest_on_map;
    results.for_each_match([&](const lab::MatchRecord& match) {
      const auto [seats, is_new] = seats_.try_emplace({match.teams[0].agent, match.teams[1].agent});
      if (is_new)
        seats->second = with_place(file_.string(),
                                   [&] { return sampler.choose_seats(setups_.config_of(match), by_name); });
      if (!seats->second.empty()) queue(match, latest_on_map);
    });
  }

  void run(int jobs) {
    if (sampler_.is_unclear()) return;
    ProgressBar bar;
    Workers(jobs).run(
        static_cast<int>(jobs_.size()), [&](int job) { play(jobs_[job]); },
        [&] { bar.show(done_, queued_); });
  }

 private:
  /// Matches that share a map, which is built once for them.
  using Job = std::vector<lab::MatchRecord>;

  void queue(lab::MatchRecord match, std::map<std::string, std::size_t>& latest_on_map) {
    constexpr std::size_t most_in_a_job = 16;
    const auto [latest, is_new] = latest_on_map.try_emplace(setups_.map_key_of(match));
    if (is_new || jobs_[latest->second].size() == most_in_a_job) {
      latest->second = jobs_.size();
      jobs_.emplace_back();
    }
    for (lab::TeamRecord& team : match.teams) team = {team.agent};
    jobs_[latest->second].push_back(std::move(match));
    ++queued_;
  }

  void play(const Job& job) {
    const SharedMap map = with_place(file_.string(), [&] { return setups_.map_of(job.front()); });
    for (const lab::MatchRecord& stored : job) {
      MatchConfig config = setups_.config_of(stored);
      const int period = sampler_.period_in(config);
      const bool has_programs =
          std::ranges::any_of(config.seats, [](const SeatConfig& seat) { return !seat.program.empty(); });
      const lab::ProgramRecord programs =
          has_programs ? lab::ResultsReader(file_).programs(stored.id) : lab::ProgramRecord();
      with_place(fmt::format("{}: match {}", file_.string(), stored.id), [&] {
        Match match(registry_, std::move(config), map);
        std::vector<ai::StateSequence> by_seat(match.layout().seats());
        lab::play_again(match, programs, stored, [&] { sample_reported_states(match, period, by_seat); });
        const std::scoped_lock lock(mutex_);
        sampler_.add({map->hash(), stored.seed, stored.hash},
                     seats_.at({stored.teams[0].agent, stored.teams[1].agent}), by_seat);
      });
      ++done_;
    }
  }

  const Registry& registry_;
  fs::path file_;
  lab::StoredSetups setups_;
  StateSampler& sampler_;
  std::mutex mutex_;
  std::map<std::pair<lab::AgentId, lab::AgentId>, std::vector<Seat>> seats_;  ///< To sample, by pairing.
  std::vector<Job> jobs_;
  std::int64_t queued_ = 0;
  std::atomic<std::int64_t> done_ = 0;
};

}  // namespace

std::vector<fs::path> replay_files(const std::vector<std::string>& places) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const std::string& place : places) {
    std::error_code reported_on_reading;
    const bool is_folder = fs::is_directory(place, reported_on_reading);
    for (const fs::path& file : is_folder ? replays_in_folder(place) : std::vector<fs::path>{place}) {
      const fs::path real = fs::canonical(file, reported_on_reading);
      if (real.empty() || seen.insert(real).second) files.push_back(file);
    }
  }
  return files;
}

StateSample sample_files(const Registry& registry, const std::vector<fs::path>& files, StateSampler sampler,
                         int jobs) {
  for (const fs::path& file : files) {
    if (lab::is_database_file(file)) {
      DatabaseSampler matches(registry, lab::ResultsReader(file), sampler);
      matches.run(jobs);
    } else {
      sample_replay(file, sampler);
    }
  }
  return sampler.finish();
}

}  // namespace holmgang::cli
