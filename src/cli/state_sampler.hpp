#pragma once

#include <set>

#include "ai/chain/walks.hpp"
#include "holmgang/engine/config.hpp"

namespace holmgang::cli {

/// What the agent reported in one match.
struct SampledMatch {
  std::uint64_t map = 0;  ///< Its hash.
  Seed seed = 0;
  std::string hash;
  std::vector<ai::WalkSummary> walks;  ///< One for each of its seats that reported anything.
};

/// What one agent reported in some matches of one game.
struct StateSample {
  std::string agent;
  std::vector<std::string> states;  ///< By the numbers in the walks.
  std::vector<SampledMatch> matches;
  /// The different agents, parameters and seat options among those seats.
  std::vector<std::string> variants;
  /// How many different rules and tables of agents those matches have.
  std::size_t kinds_of_match = 0;
  std::size_t left_out = 0;  ///< The matches that were added without any states.
};

/// Collects the states of the seats whose name or agent is `agent`, which may be empty if there is only one.
class StateSampler {
 public:
  StateSampler(std::string agent, double seconds) : wanted_(std::move(agent)), seconds_(seconds) {}

  /// Notes who plays, and returns the seats to sample. With `by_name`, no seat is wanted for its agent alone.
  std::vector<Seat> choose_seats(const MatchConfig& config, bool by_name = false);
  bool is_wanted(const std::string& name) const;
  /// Whether no agent was named, and there are several.
  bool is_unclear() const { return wanted_.empty() && agents_.size() > 1; }
  /// The ticks between samples. Throws InputError unless they are whole.
  int period_in(const MatchConfig& config) const;

  void add(SampledMatch match, const std::vector<Seat>& seats, const std::vector<ai::StateSequence>& by_seat);
  /// Throws InputError if the agent is unclear or unknown, or reported no states.
  StateSample finish();

 private:
  std::string wanted_;
  double seconds_;
  std::string game_;
  std::set<std::string> agents_, names_;
  std::set<std::pair<std::string, std::set<std::string>>> variants_;
  std::set<std::pair<std::string, std::multiset<std::string>>> settings_;
  ai::WalkSummariser summariser_;
  StateSample sample_;
};

/// Moves about `share` of the matches, at least one and not all, to the front, and says how many. Those on
/// one map stay together. Where all have the same map, those of one seed do. The order given plays no part.
std::size_t hold_out_first(std::vector<SampledMatch>& matches, double share);

}  // namespace holmgang::cli
