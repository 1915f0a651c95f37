// Measures what each ability is worth in the team modes, and how the tricks and the ladder fare.
//
//   paintbol_gates abilities|tricks|ladder|equals [MATCHES] [FIRST_SEED]
//
// Each island is played twice, with the sides swapped. The bots were tuned on the islands 1 to 80.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <mutex>
#include <thread>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"

namespace {

using namespace holmgang;

struct Gate {
  std::string mode, first, second;
  /// The first agent's share of the wins on each island; a draw is half. Against itself, blue's share.
  std::vector<double> shares;
  std::map<std::string, double> totals;
};

std::vector<Gate> gates_of(std::string_view group) {
  if (group == "abilities") {
    return {{"orders", "commander", "commander:talk=false"},
            {"zones", "commander", "commander:talk=false"},
            {"orders", "commander", "commander:overhears=false"},
            {"flag", "commander", "commander:teamwork=false"},
            {"zones", "commander", "commander:terrain=false"},
            {"orders", "commander", "commander:lie=false"},
            {"orders", "commander", "commander:succession=false"},
            {"deathmatch", "commander", "trick-camper"},
            {"deathmatch", "commander", "tactician"}};
  }
  std::vector<Gate> gates;
  for (const char* mode : {"zones", "flag", "orders"}) {
    if (group == "equals") gates.push_back({mode, "commander", "commander"});
    if (group == "ladder")
      gates.insert(gates.end(), {{mode, "commander", "sergeant"}, {mode, "sergeant", "recruit"}});
    for (const char* trick : {"trick-site-camper", "trick-lurker", "trick-rusher", "trick-hunter",
                              "trick-base-camper", "trick-shouter"}) {
      if (group == "tricks") gates.push_back({mode, "commander", trick});
    }
  }
  return gates;
}

/// Counts the time in stretches of 30 s or more with no shot, hit, burst or change at an objective.
class LullWatch {
 public:
  void watch(const Match& match) {
    const Value events = match.events();
    const auto is_action = [](const Value& event) {
      const std::string& type = event["type"].text();
      return type != "message" && type != "status" && type != "targets" && type != "captain";
    };
    if (!match.over() && std::ranges::none_of(events.list(), is_action)) return;
    const double lull = match.layout().seconds(match.tick() - std::exchange(last_, match.tick()));
    seconds_ += lull >= 30 ? lull : 0;
  }
  double seconds() const { return seconds_; }

 private:
  int last_ = 0;
  double seconds_ = 0;
};

/// Returns blue's share of the win.
double play(const Registry& registry, const SharedMap& map, Seed seed, const Gate& gate, bool swapped,
            std::map<std::string, double>& totals) {
  const GameEntry& game = registry.game("paintbol");
  std::vector teams{parse_agent(game, gate.first), parse_agent(game, gate.second)};
  if (swapped) std::swap(teams[0], teams[1]);
  Match match(
      registry,
      resolve(registry, {.game = game.name, .teams = teams, .seed = seed, .rules = {{"mode", gate.mode}}}),
      map);
  LullWatch lulls;
  while (!match.over()) {
    match.step();
    if (gate.first == gate.second) lulls.watch(match);
  }
  const MatchResult result = match.result();
  totals["lulls"] += lulls.seconds();
  totals["seconds"] += result.game_seconds;
  for (const TeamResult& team : result.teams) {
    for (const PlayerResult& player : team.players) {
      for (const char* stat : {"lives_taken", "grenade_hits"}) totals[stat] += player.stats[stat].number();
      totals["faults"] += player.faults.invalid_actions + (player.faults.crashed ? 1 : 0);
    }
  }
  return result.winner ? 1 - *result.winner : 0.5;
}

void print(const Gate& gate) {
  const auto islands = static_cast<double>(gate.shares.size());
  double mean = 0, variance = 0;
  for (const double share : gate.shares) mean += share / islands;
  for (const double share : gate.shares)
    variance += (share - mean) * (share - mean) / std::max(1.0, islands - 1);
  fmt::print("{:10} {} against {}: {:.1f}% +- {:.1f} of {} matches; {} faults", gate.mode, gate.first,
             gate.second, 100 * mean, 100 * 1.96 * std::sqrt(variance / islands), 2 * islands,
             gate.totals.at("faults"));
  if (gate.first == gate.second) {
    fmt::print("; lulls {:.1f}% of the time; grenades take {:.1f}% of lives",
               100 * gate.totals.at("lulls") / gate.totals.at("seconds"),
               100 * gate.totals.at("grenade_hits") / gate.totals.at("lives_taken"));
  }
  fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<Gate> gates = gates_of(argc > 1 ? argv[1] : "");
  if (gates.empty())
    throw std::runtime_error("usage: paintbol_gates abilities|tricks|ladder|equals [MATCHES] [FIRST_SEED]");
  const Seed islands = argc > 2 ? std::stoul(argv[2]) / 2 : 200,
             first_seed = argc > 3 ? std::stoul(argv[3]) : 2001;
  const Registry registry = built_ins();
  const unsigned threads = std::max(1U, std::thread::hardware_concurrency());
  std::mutex summing;
  const auto play_islands = [&](unsigned thread) {
    for (Seed seed = first_seed + thread; seed < first_seed + islands; seed += threads) {
      const SharedMap map = registry.generator("island").generate({}, seed);
      for (Gate& gate : gates) {
        std::map<std::string, double> totals;
        const double as_blue = play(registry, map, seed, gate, false, totals);
        const double swapped = play(registry, map, derive_seed(seed, "swapped"), gate, true, totals);
        const std::scoped_lock lock(summing);
        gate.shares.push_back((as_blue + (gate.first == gate.second ? swapped : 1 - swapped)) / 2);
        for (const auto& [name, total] : totals) gate.totals[name] += total;
      }
    }
  };
  std::vector<std::future<void>> workers(threads);
  for (unsigned thread = 0; thread < threads; ++thread)
    workers[thread] = std::async(std::launch::async, play_islands, thread);
  for (std::future<void>& worker : workers) worker.get();
  for (const Gate& gate : gates) print(gate);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
