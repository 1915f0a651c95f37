// Measures what search and learning pay for: copying a match, restoring it, and a step through its encoder.
//
//   match_copies [GAME AGENT...]
//
// Times are of this thread's CPU, in microseconds.

#include <fmt/core.h>

#include <ctime>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"

namespace {

using namespace holmgang;

double cpu_microseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e6 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_nsec);
}

struct Mean {
  double total = 0, count = 0;

  /// `work` is done `times` times, and each counts as `units`.
  void add(int times, int units, const auto& work) {
    const double began = cpu_microseconds();
    for (int i = 0; i < times; ++i) work();
    total += cpu_microseconds() - began;
    count += times * units;
  }
  double value() const { return total / count; }
};

/// At every tenth turn of a whole match. A copy's time includes its destruction.
void time_copies(Match match) {
  Mean copying;
  Mean restoring;
  for (Match other = match; !match.over(); match.step()) {
    if (match.tick() % (10 * match.layout().ticks_per_turn) != 0) continue;
    copying.add(100, 1, [&] { return Match(match).tick(); });
    restoring.add(100, 1, [&] { other = match; });
  }
  fmt::print("copy {:.2f}, restore {:.2f}\n", copying.value(), restoring.value());
}

/// Every seat chooses at random, and the times are for each seat.
void time_steps(Match match) {
  const std::shared_ptr<const Encoder> encoder = match.encoder();
  const Encoding& encoding = encoder->encoding();
  const int seats = match.layout().seats();
  std::vector<float> observation(encoding.observation_size());
  std::vector<std::uint8_t> mask(encoding.mask_size());
  std::vector<int> choices(encoding.actions.size());
  Random random(1);
  Mean observing;
  Mean choosing;
  Mean stepping;
  while (!match.over()) {
    observing.add(1, seats, [&] {
      for (Seat seat = 0; seat < seats; ++seat) match.encode(*encoder, seat, observation, mask);
    });
    choosing.add(1, seats, [&] {
      for (Seat seat = 0; seat < seats; ++seat) {
        for (std::size_t part = 0; part < choices.size(); ++part)
          choices[part] = random.below(static_cast<int>(encoding.actions[part].choices.size()));
        match.choose(*encoder, seat, choices);
      }
    });
    stepping.add(1, seats, [&] {
      for (match.step(); !match.over() && !match.at_step(*encoder);) match.step();
    });
  }
  fmt::print("agent-step: encode {:.2f}, choose {:.2f}, simulate {:.2f}\n", observing.value(),
             choosing.value(), stepping.value());
}

}  // namespace

int main(int count, char** words) try {
  const Registry registry = built_ins();
  MatchSpec spec{.plan = {.game = "paintbol", .teams = {{"heuristic"}, {"basic"}}, .seed = 1}};
  if (count > 1) spec.plan = {.game = words[1], .seed = 1};
  for (int word = 2; word < count; ++word) spec.plan.teams.push_back({words[word]});
  const SharedMap map = map_for(registry, spec);
  time_copies({registry, resolve(registry, spec.plan), map});
  spec.plan.teams = std::vector<AgentSpec>(spec.plan.teams.size());
  time_steps({registry, resolve(registry, spec.plan), map});
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 2;
}
