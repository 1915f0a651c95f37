#include "cli/state_sampler.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "ai/chain/state_names.hpp"
#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::cli {
namespace {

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

/// For each match a number that it shares with those it must stay with, and that shuffles the groups.
std::vector<Seed> lots_of(const std::vector<SampledMatch>& matches) {
  const auto differ_in = [&](auto member) {
    return std::ranges::any_of(
        matches, [&](const SampledMatch& one) { return one.*member != matches.front().*member; });
  };
  const bool by_map = differ_in(&SampledMatch::map), by_seed = differ_in(&SampledMatch::seed);
  std::vector<Seed> lots;
  lots.reserve(matches.size());
  for (const SampledMatch& match : matches)
    lots.push_back(derive_seed(by_map ? match.map : match.seed, by_map || by_seed ? "sample" : match.hash));
  return lots;
}

}  // namespace

bool StateSampler::is_wanted(const std::string& name) const {
  return lower_case(normalised(name)) == lower_case(normalised(wanted_));
}

std::vector<Seat> StateSampler::choose_seats(const MatchConfig& config, bool by_name) {
  std::vector<Seat> seats;
  std::multiset<std::string> table;
  for (Seat index = 0; index < config.layout.seats(); ++index) {
    const SeatConfig& seat = config.seats[index];
    table.insert(agent_in(seat));
    agents_.insert(agent_in(seat));
    names_.insert({agent_in(seat), seat.name});
    if (!wanted_.empty() && !is_wanted(seat.name) && (by_name || !is_wanted(seat.agent))) continue;
    variants_.emplace(agent_in(seat), setting_texts(seat));
    seats.push_back(index);
  }
  if (seats.empty() || is_unclear()) return {};
  if (!game_.empty() && config.game != game_)
    throw InputError(fmt::format("this is a replay of {}, and others are of {}", config.game, game_));
  game_ = config.game;
  settings_.emplace(to_json(config.rules), std::move(table));
  return seats;
}

int StateSampler::period_in(const MatchConfig& config) const {
  const double ticks = seconds_ * config.layout.ticks_per_second;
  if (std::abs(ticks - std::round(ticks)) > 1e-6 * ticks) {
    throw InputError(fmt::format("--every: {:g} s is not a whole number of ticks; {} has {} a second",
                                 seconds_, config.game, config.layout.ticks_per_second));
  }
  return static_cast<int>(std::round(ticks));
}

void StateSampler::add(SampledMatch match, const std::vector<Seat>& seats,
                       const std::vector<ai::StateSequence>& by_seat) {
  for (const Seat seat : seats) {
    if (!by_seat.at(seat).empty()) match.walks.push_back(summariser_.summarise(by_seat[seat]));
  }
  ai::check_state_count(summariser_.states().size());
  if (match.walks.empty()) {
    ++sample_.left_out;
  } else {
    sample_.matches.push_back(std::move(match));
  }
}

StateSample StateSampler::finish() {
  if (is_unclear()) {
    throw InputError(
        fmt::format("the matches have several agents; choose one with --agent: {}", fmt::join(names_, ", ")));
  }
  if (variants_.empty())
    throw InputError("--agent: " + unknown_name("agent", wanted_, std::vector(names_.begin(), names_.end())));
  sample_.agent = wanted_.empty() ? *agents_.begin() : wanted_;
  if (sample_.matches.empty())
    throw InputError(in_quotes(sample_.agent) + " reports no states in these matches");
  sample_.states = summariser_.states();
  sample_.variants = variants_in_words(variants_);
  sample_.kinds_of_match = settings_.size();
  return std::move(sample_);
}

std::size_t hold_out_first(std::vector<SampledMatch>& matches, double share) {
  std::map<Seed, std::vector<SampledMatch>> groups;
  const std::vector<Seed> lots = lots_of(matches);
  for (std::size_t i = 0; i < matches.size(); ++i) groups[lots[i]].push_back(std::move(matches[i]));
  if (groups.size() < 2) throw InputError("--hold-out: this needs two replays or more that hold the agent");
  matches.clear();
  const double wanted = share * static_cast<double>(lots.size());
  std::size_t held_out = 0;
  for (auto& [lot, group] : groups) {
    const bool comes_nearer = static_cast<double>(2 * matches.size() + group.size()) <= 2 * wanted;
    std::ranges::move(group, std::back_inserter(matches));
    if (held_out == 0 || (comes_nearer && matches.size() < lots.size())) held_out = matches.size();
  }
  return held_out;
}

}  // namespace holmgang::cli
