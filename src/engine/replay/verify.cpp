#include <fmt/core.h>

#include "engine/replay/stored_replay.hpp"
#include "holmgang/engine/registry.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {
namespace {

/// Follows a track as it is written again, and compares each new part with the recording.
class TrackCheck {
 public:
  bool agrees(const Track& recorded, const Track& replayed) {
    // A later version may draw or log more than the recording did. The hashes still cover the state.
    if (recorded.schema != replayed.schema) return true;
    const std::size_t start = std::exchange(checked_, replayed.data.size());
    return recorded.data.size() >= checked_ &&
           recorded.data.compare(start, checked_ - start, replayed.data, start) == 0;
  }

 private:
  std::size_t checked_ = 0;
};

/// The parts of a result that the game decides, as opposed to the agents' conduct.
Value outcome_of(MatchResult result) {
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      player.faults = {};
      player.error.clear();
      player.log.clear();
    }
  }
  return to_value(ref_to(result));
}

/// A later version may keep more stats than the recording did.
MatchResult with_stats_of(const MatchResult& recorded, MatchResult result) {
  if (recorded.teams.empty() || recorded.teams.front().players.empty()) return result;
  const Value& known = recorded.teams.front().players.front().stats;
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      Value::Object stats = player.stats.object();
      std::erase_if(stats, [&](const Value::Member& stat) { return known.find(stat.key) == nullptr; });
      player.stats = std::move(stats);
    }
  }
  return result;
}

class Rerun {
 public:
  Rerun(const Registry& registry, const StoredReplay& recorded, const SharedMap& map)
      : recorded_(recorded),
        match_(registry, without_agents(recorded.config), map),
        writer_(recorded.ticks_per_hash) {}

  std::optional<std::string> follow(const Moment& moment) {
    if (moment.tick > 0) {
      if (match_.over()) return "the match is over, but the recording goes on";
      for (Seat seat = 0; seat < match_.layout().seats(); ++seat) {
        for (const Value& action : moment.orders.list()[seat].list()) {
          const Verdict verdict = match_.submit(seat, action);
          if (!verdict) return fmt::format("an action of seat {} is refused: {}", seat, verdict.reason());
        }
      }
      match_.step();
    }
    writer_.add(match_);
    const StoredReplay& replayed = writer_.written();
    if (replayed.hashes.back() != recorded_.hashes[replayed.hashes.size() - 1])
      return "the state's hash differs";
    if (!events_.agrees(recorded_.events, replayed.events)) return "the events differ";
    if (!frames_.agrees(recorded_.frames, replayed.frames)) return "the frame differs";
    if (moment.tick == recorded_.last_tick &&
        outcome_of(with_stats_of(recorded_.result, match_.result())) != outcome_of(recorded_.result)) {
      return "the result differs";
    }
    return std::nullopt;
  }

 private:
  static MatchConfig without_agents(MatchConfig config) {
    for (SeatConfig& seat : config.seats) seat.agent.clear();
    return config;
  }

  const StoredReplay& recorded_;
  Match match_;
  TrackWriter writer_;
  TrackCheck events_, frames_;
};

}  // namespace

std::optional<std::string> Replay::find_divergence(const Registry& registry) const {
  if (const int present = registry.game(config().game).rules_version; present != config().rules_version) {
    return fmt::format("it was played under version {} of the rules, and this Holmgang has version {}",
                       config().rules_version, present);
  }
  Rerun rerun(registry, *stored_, map_);
  std::optional<std::string> divergence;
  for_each_moment([&](const Moment& moment) {
    if (divergence) return;
    if (const auto fault = rerun.follow(moment)) {
      divergence =
          fmt::format("at {} s (tick {}) {}", config().layout.seconds(moment.tick), moment.tick, *fault);
    }
  });
  return divergence;
}

}  // namespace holmgang
