#include "hosting/benchmark.hpp"

#include <chrono>

#include "core/cores.hpp"
#include "holmgang/engine/match.hpp"

namespace holmgang {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Returns the number of agent-steps.
double play(Match& match, Sensors sensors) {
  double steps = 0;
  while (!match.over()) {
    for (Seat seat = 0; match.at_turn() && seat < match.layout().seats(); ++seat) {
      if (!match.active(seat)) continue;
      ++steps;
      if (sensors == Sensors::all) match.observe(seat, sensors);
    }
    match.step();
  }
  return steps;
}

}  // namespace

void BenchmarkResult::fields(Fields& f) {
  f("name", name);
  f("agent_steps_per_second", agent_steps_per_second);
  f("real_time_factor", real_time_factor);
  f("hash", hash);
  f("matches", matches);
  f("map_seconds", map_seconds);
}

BenchmarkResult measure(const Registry& registry, MatchSpec spec, Sensors sensors, int matches) {
  const OneCore one_core;
  double preparing = 0;
  double playing = 0;
  double game_seconds = 0;
  double steps = 0;
  std::vector<std::uint64_t> hashes;
  for (int i = 0; i < matches; ++i) {
    const MatchConfig config = resolve(registry, spec.plan);
    const Clock::time_point before_map = Clock::now();
    const SharedMap map = map_for(registry, spec);
    const Match prepares_the_map(registry, config, map);
    preparing += seconds_since(before_map);

    const Clock::time_point before_match = Clock::now();
    Match match(registry, config, map);
    steps += play(match, sensors);
    playing += seconds_since(before_match);
    game_seconds += match.layout().seconds(match.tick());
    hashes.push_back(match.hash());
    spec.plan.seed = (spec.plan.seed + 1) & max_seed;
  }
  return {.agent_steps_per_second = steps / playing,
          .real_time_factor = game_seconds / playing,
          .hash = hash_text(hash_of(ref_to(hashes))),
          .matches = matches,
          .map_seconds = preparing / matches};
}

}  // namespace holmgang
