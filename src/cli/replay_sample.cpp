#include "cli/replay_sample.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/reported_states.hpp"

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

int period_in_ticks(double seconds, const MatchConfig& config) {
  const double ticks = seconds * config.layout.ticks_per_second;
  if (std::abs(ticks - std::round(ticks)) > 1e-6 * ticks) {
    throw InputError(fmt::format("--every: {:g} s is not a whole number of ticks; {} has {} a second",
                                 seconds, config.game, config.layout.ticks_per_second));
  }
  return static_cast<int>(std::round(ticks));
}

/// An external seat has only its name.
const std::string& agent_in(const SeatConfig& seat) { return seat.agent.empty() ? seat.name : seat.agent; }

/// The settings of a seat as `key=value`.
std::set<std::string> setting_texts(const SeatConfig& seat) {
  std::set<std::string> settings;
  for (const Settings& group : {seat.written_parameters(), settings_of(seat.options, "")}) {
    for (const Setting& setting : group) settings.insert(setting.key + "=" + setting.value);
  }
  return settings;
}

using SeatVariants = std::set<std::pair<std::string, std::set<std::string>>>;

/// Names each by the settings that not all of them share.
std::vector<std::string> variants_in_words(const SeatVariants& variants) {
  std::vector<std::string> texts;
  for (auto [agent, settings] : variants) {
    std::erase_if(settings, [&](const std::string& setting) {
      return std::ranges::all_of(variants, [&](const auto& other) { return other.second.contains(setting); });
    });
    texts.push_back(fmt::format("{}{}{}", agent, settings.empty() ? "" : ":", fmt::join(settings, ",")));
  }
  return texts;
}

class ReplaySampler {
 public:
  ReplaySampler(std::string agent, double seconds) : wanted_(std::move(agent)), seconds_(seconds) {}

  void add(const Replay& replay) {
    const MatchConfig& config = replay.config();
    std::vector<Seat> seats;
    for (Seat seat = 0; seat < config.layout.seats(); ++seat) {
      if (meet(config.seats[seat])) seats.push_back(seat);
    }
    if (seats.empty() || is_unclear()) return;
    if (!game_.empty() && config.game != game_)
      throw InputError(fmt::format("this is a replay of {}, and others are of {}", config.game, game_));
    game_ = config.game;
    std::multiset<std::string> table;
    for (const SeatConfig& seat : config.seats) table.insert(agent_in(seat));
    settings_.emplace(to_json(config.rules), std::move(table));

    std::vector<ai::StateSequence> by_seat =
        sample_reported_states(replay, period_in_ticks(seconds_, config));
    std::vector<ai::StateSequence> sequences;
    for (const Seat seat : seats) {
      if (!by_seat[seat].empty()) sequences.push_back(std::move(by_seat[seat]));
    }
    if (!sequences.empty()) shuffled_.emplace(derive_seed(config.seed, "sample"), std::move(sequences));
  }

  ReplaySample finish() {
    if (is_unclear()) {
      throw InputError(fmt::format("the replays hold several agents; choose one with --agent: {}",
                                   fmt::join(names_, ", ")));
    }
    if (variants_.empty())
      throw InputError("--agent: " +
                       unknown_name("agent", wanted_, std::vector(names_.begin(), names_.end())));
    ReplaySample sample{
        wanted_.empty() ? *agents_.begin() : wanted_, {}, variants_in_words(variants_), settings_.size()};
    if (shuffled_.empty()) throw InputError(in_quotes(sample.agent) + " reports no states in these replays");
    while (!shuffled_.empty())
      sample.replays.push_back(std::move(shuffled_.extract(shuffled_.begin()).value().second));
    return sample;
  }

 private:
  bool is_unclear() const { return wanted_.empty() && agents_.size() > 1; }

  /// Notes who sits there, and says whether the seat is wanted.
  bool meet(const SeatConfig& seat) {
    agents_.insert(agent_in(seat));
    names_.insert({agent_in(seat), seat.name});
    const std::string lower = lower_case(normalised(wanted_));
    if (!lower.empty() && lower != lower_case(normalised(seat.name)) && lower != lower_case(seat.agent))
      return false;
    variants_.emplace(agent_in(seat), setting_texts(seat));
    return true;
  }

  std::string wanted_;
  double seconds_;
  std::string game_;
  std::set<std::string> agents_, names_;
  SeatVariants variants_;
  std::set<std::pair<std::string, std::multiset<std::string>>> settings_;
  std::multiset<std::pair<Seed, std::vector<ai::StateSequence>>> shuffled_;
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

ReplaySample sample_replays(const std::vector<fs::path>& files, const std::string& agent, double seconds) {
  ReplaySampler sampler(agent, seconds);
  for (const fs::path& file : files) {
    const Replay replay = Replay::load(file);
    with_place(file.string(), [&] { sampler.add(replay); });
  }
  return sampler.finish();
}

}  // namespace holmgang::cli
