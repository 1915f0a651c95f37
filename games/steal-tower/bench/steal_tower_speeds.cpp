// Finds the speeds at which Steal Tower's classes are even, and prints them as lines for a level's file.
//
//   steal_tower_speeds LEVEL MATCHES
//
// After each match between `greedy` bots, a class that won is slowed and one that lost is sped up, by ever
// smaller steps. It uses other fields than steal_tower_survey, which therefore checks the answer.

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "holmgang/steal_tower/rules.hpp"

namespace {

using namespace holmgang;
using steal_tower::Class;

constexpr std::array tuned_classes{Class::thief, Class::strongman};
constexpr int fields = 100;

/// As nearly equally many of each as can be, with each class short in turn.
std::vector<Class> classes_for(int builders, int match) {
  std::vector<Class> classes(builders);
  for (int seat = 0; seat < builders; ++seat) classes[seat] = static_cast<Class>((seat + match) % 3);
  return classes;
}

/// Its share of the win, less its share of the seats.
double edge_of(Class kind, const std::vector<Class>& classes, const MatchResult& result) {
  const double best = std::ranges::max(result.teams, {}, &TeamResult::score).score;
  const auto leaders = static_cast<double>(std::ranges::count(result.teams, best, &TeamResult::score));
  double edge = 0;
  for (std::size_t seat = 0; seat < classes.size(); ++seat) {
    if (classes[seat] == kind)
      edge += (result.teams[seat].score == best ? 1 / leaders : 0) - 1 / static_cast<double>(classes.size());
  }
  return edge;
}

std::array<double, 2> even_speeds(const Registry& registry, const std::string& level, int builders,
                                  int matches) {
  std::map<Seed, SharedMap> maps;
  std::array speeds{4.0, 4.0};
  std::array<double, 2> late_mean{};
  for (int played = 0; played < matches; ++played) {
    const std::vector<Class> classes = classes_for(builders, played);
    MatchSpec spec{
        .plan = {.game = "steal-tower", .seed = 1'000'000U + played % fields, .rules = {{"level", level}}}};
    for (const Class kind : classes) spec.plan.teams.push_back({"greedy", {{"class", name_of(kind)}}});
    for (std::size_t i = 0; i < speeds.size(); ++i)
      spec.plan.rules.push_back(
          {fmt::format("{}_speed", name_of(tuned_classes[i])), fmt::format("{}", speeds[i])});
    SharedMap& map = maps[spec.plan.seed];
    if (!map) map = map_for(registry, spec);
    spec.plan.seed = derive_seed(spec.plan.seed, "match", played);
    Match match(registry, resolve(registry, spec.plan), map);
    while (!match.over()) match.step();

    const double step = 0.1 / (1 + played / 30.0);
    for (std::size_t i = 0; i < speeds.size(); ++i) {
      speeds[i] = std::clamp(speeds[i] * std::exp(-step * edge_of(tuned_classes[i], classes, match.result())),
                             0.5, 12.0);
      if (const int late = played - matches / 2 + 1; late > 0)
        late_mean[i] += (speeds[i] - late_mean[i]) / late;
    }
  }
  return late_mean;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3 || std::stoi(argv[2]) < 1)
    throw std::invalid_argument("usage: steal_tower_speeds LEVEL MATCHES");
  const Registry registry = built_ins();
  std::array<std::vector<double>, 2> by_builders;
  for (int builders = 2; builders <= steal_tower::most_builders; ++builders) {
    const std::array<double, 2> speeds = even_speeds(registry, argv[1], builders, std::stoi(argv[2]));
    for (std::size_t i = 0; i < speeds.size(); ++i) by_builders[i].push_back(speeds[i]);
  }
  for (std::size_t i = 0; i < tuned_classes.size(); ++i)
    fmt::print("{}_speeds = [{:.2f}]\n", name_of(tuned_classes[i]), fmt::join(by_builders[i], ", "));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
