#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hosting/learning/episode.hpp"
#include "hosting/learning/variants.hpp"
#include "hosting/workers.hpp"

namespace holmgang {

struct EpisodeStart {
  int match = 0;
  Settings changes;    ///< See `Variants::with`.
  MatchConfig config;  ///< From `MatchBatch::seated` with the same changes, and with any seed.
  int map = 0;         ///< In the pool.
  std::string replay;  ///< The file for `write_replays`, if any.

  void fields(Fields& f);
};

/// Matches of one game that learners play through its encoder, side by side on threads. No result depends on
/// the number of threads. A copy shares the maps, and goes on exactly as the original would, unless
/// `runs_programs`.
class MatchBatch {
 public:
  /// As of each match's last start or step. Only learners' rows are filled.
  struct Rows {
    // By match, then by seat. Each match has room for `seats()`, though an episode may have fewer.
    std::vector<float> observations;
    std::vector<std::uint8_t> masks;
    std::vector<double> rewards;
    std::vector<std::int8_t> outcomes;  ///< 1 once the seat's team has won, and -1 once another has.
    std::vector<std::uint8_t> active;
    // By match.
    std::vector<std::uint8_t> over;
  };

  /// If any `maps` are given, they are the pool. Throws InputError.
  MatchBatch(const Registry& registry, const BatchSpec& spec, const std::vector<SharedMap>& maps);

  int size() const { return static_cast<int>(episodes_.size()); }
  int seats() const { return variants_.base().seats; }
  int maps() const { return variants_.base().maps->size(); }
  std::vector<std::string> map_parameters() const { return variants_.map_parameters(); }
  const GameEntry& game() const { return registry_->game(variants_.base().plan.game); }
  const Encoding& encoding() const { return variants_.base().encoder->encoding(); }
  const Rows& rows() const { return rows_; }

  /// The batch's rules after `changes`, with this plan's teams and seats, whose programs it prepares. Throws
  /// InputError.
  MatchConfig seated(MatchPlan plan, const Settings& changes, const Workers::Heartbeat& heartbeat = {});
  /// The encoder's options with these settings and every other default. Throws InputError for a bad one.
  Value encoder_options_with(const Settings& settings) const;

  /// If it throws, nothing has changed, unless programs were starting: then start those matches again.
  void start(const std::vector<EpisodeStart>& starts, const Workers::Heartbeat& heartbeat);
  /// Plays the listed matches to their next step. `choices` are by match, seat and part, for the whole batch;
  /// if one is out of range, it throws InputError and nothing has changed.
  void step(const std::vector<int>& matches, std::span<const int> choices,
            const Workers::Heartbeat& heartbeat);
  /// For those of the listed episodes that name a file, as far as they have come. A name that is taken gets a
  /// number, so no file is replaced.
  void write_replays(const std::vector<int>& matches, const Workers::Heartbeat& heartbeat);
  /// Those that have come since the last call, each with its match.
  std::vector<std::pair<int, NewFault>> take_new_faults();
  bool runs_programs() const;
  /// Ends the threads and the programs. Returns the matches that therefore cannot go on.
  std::vector<int> close();

  /// These throw std::logic_error for a match that has not been started.
  Match& match(int index) { return episode(index).match; }
  const PolicySeats& policies(int index) { return episode(index).hosted.policies(); }
  MatchResult result(int index) { return episode(index).hosted.result(); }
  /// In the shape of `encoding()`, with zeros in the slots that the episode lacks.
  std::vector<float> state(int index);

  /// The episodes without their maps, for a batch that is made from the same arguments.
  std::string save() const;
  void restore(std::string_view bytes, const Workers::Heartbeat& heartbeat);

 private:
  Episode& episode(int index);
  void prepare(const std::vector<AgentSpec>& agents, const Workers::Heartbeat& heartbeat);
  void fill_rows(int index);

  const Registry* registry_;
  Variants variants_;
  Programs programs_;
  std::vector<AgentSpec> prepared_;  ///< For `save`.
  std::vector<std::optional<Episode>> episodes_;
  Rows rows_;
  Workers workers_;
};

}  // namespace holmgang
