// Measures how the bots rank and how lively their matches are, or checks that islands are playable.
//
//   paintbol_survey bots MAPS [FIRST_SEED [GENERATOR]]
//   paintbol_survey islands COUNT [FIRST_SEED [GENERATOR]]

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <string>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/replay.hpp"
#include "holmgang/paintbol/senses.hpp"
#include "holmgang/world/navmesh.hpp"

namespace {

using namespace holmgang;

/// The longest that any player in play stayed within a metre of one spot, in seconds.
class StillnessWatch {
 public:
  void watch(Match& match) {
    spots_.resize(match.layout().seats());
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      const auto& now = *static_cast<const paintbol::Observation*>(match.observe(seat, Sensors::cheap).data);
      Spot& spot = spots_[seat];
      if (now.me.status != paintbol::Status::playing || ground_distance(spot.position, now.me.position) > 1) {
        spot = {now.me.position, now.time};
      }
      longest_ = std::max(longest_, now.time - spot.since);
    }
  }
  float longest() const { return longest_; }

 private:
  struct Spot {
    Vec3 position{};
    float since = 0;
  };
  std::vector<Spot> spots_;
  float longest_ = 0;
};

struct Pairing {
  std::string first, second;
  /// The first agent's share of the points on each island. Against itself, blue's share.
  std::vector<double> shares;
  std::map<std::string, double> totals;
  int matches = 0;
  float longest_still = 0;
  std::size_t largest_replay = 0;

  /// Returns blue's points.
  double play(const Registry& registry, const SharedMap& map, Seed seed, const std::string& blue,
              const std::string& red) {
    Match match(registry, resolve(registry, {.game = "paintbol", .teams = {{blue}, {red}}, .seed = seed}),
                map);
    Recorder recorder(match);
    StillnessWatch stillness;
    while (!match.over()) {
      if (match.at_turn()) stillness.watch(match);
      match.step();
      recorder.record();
    }
    const MatchResult result = match.result();
    ++matches;
    longest_still = std::max(longest_still, stillness.longest());
    largest_replay = std::max(largest_replay, recorder.bytes().size());
    totals["game_seconds"] += result.game_seconds;
    for (const TeamResult& team : result.teams) {
      for (const PlayerResult& player : team.players) {
        for (const auto& [name, value] : player.stats.object()) totals[name] += value.number();
        totals["faults"] += player.faults.invalid_actions + (player.faults.crashed ? 1 : 0);
      }
    }
    return result.winner ? 1 - *result.winner : 0.5;
  }

  void play_both_sides(const Registry& registry, const SharedMap& map, Seed seed) {
    const double as_blue = play(registry, map, seed, first, second);
    // Swapping an agent with itself would repeat the match, so that pairing gets new starts instead.
    const double other = first == second ? play(registry, map, derive_seed(seed, "again"), first, second)
                                         : 1 - play(registry, map, seed, second, first);
    shares.push_back((as_blue + other) / 2);
  }

  void print() const {
    const auto count = static_cast<double>(shares.size());
    double mean = 0;
    double variance = 0;
    for (const double share : shares) mean += share / count;
    for (const double share : shares) variance += (share - mean) * (share - mean) / std::max(1.0, count - 1);
    fmt::print("{} against {}: {:.1f}% +- {:.1f} of {} matches\n  per match:", first, second, 100 * mean,
               100 * 1.96 * std::sqrt(variance / count), matches);
    for (const char* name : {"game_seconds", "lives_taken", "shot_hits", "melee_hits", "grenade_hits",
                             "friendly_fire", "faults"}) {
      fmt::print(" {} {:.2f}", name, totals.at(name) / matches);
    }
    fmt::print("\n  longest on one spot {} s, largest replay {} kB\n", longest_still, largest_replay / 1000);
  }
};

void survey_bots(const Registry& registry, const MapGenerator& generator, Seed first_seed, Seed islands) {
  std::vector<Pairing> pairings{{"basic", "random"}, {"heuristic", "basic"}, {"heuristic", "heuristic"}};
  for (Seed seed = first_seed; seed < first_seed + islands; ++seed) {
    const SharedMap map = generator.generate({}, seed);
    for (Pairing& pairing : pairings) pairing.play_both_sides(registry, map, seed);
  }
  for (const Pairing& pairing : pairings) pairing.print();
}

/// Playable: a quarter of the map is one walkable region, random points of it are joined by paths, and a
/// match starts.
bool survey_islands(const Registry& registry, const MapGenerator& generator, Seed first_seed, Seed count) {
  std::vector<double> areas;
  std::vector<double> objects;
  std::vector<double> milliseconds;
  int unplayable = 0;
  for (Seed seed = first_seed; seed < first_seed + count; ++seed) {
    const auto start = std::chrono::steady_clock::now();
    const SharedMap map = generator.generate({}, seed);
    Match match(registry,
                resolve(registry, {.game = "paintbol", .teams = {{"heuristic"}, {"basic"}}, .seed = seed}),
                map);
    milliseconds.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    while (match.tick() < 100) match.step();

    const NavMesh navmesh(*map, 0.35F, MeshDetail::quick);
    Random random(seed);
    bool playable = navmesh.area() > map->terrain().size().x * map->terrain().size().y / 4;
    for (int i = 0; i < 50; ++i) {
      const Vec2 from = navmesh.random_point(random);
      playable = playable && navmesh.path(from, navmesh.random_point(random)).complete;
    }
    if (!playable) fmt::print("seed {} is not playable\n", seed);
    unplayable += playable ? 0 : 1;
    areas.push_back(navmesh.area());
    objects.push_back(static_cast<double>(map->objects().size()));
  }
  const auto print_spread = [](const char* name, std::vector<double>& values) {
    std::ranges::sort(values);
    fmt::print("{}: least {:.0f}, median {:.0f}, most {:.0f}\n", name, values.front(),
               values[values.size() / 2], values.back());
  };
  fmt::print("{} of {} islands are playable\n", count - unplayable, count);
  print_spread("walkable square metres", areas);
  print_spread("objects", objects);
  print_spread("ms for the island and its navmesh", milliseconds);
  return unplayable == 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 2 || (words[0] != "bots" && words[0] != "islands") || std::stoi(words[1]) < 1) {
    throw std::invalid_argument("usage: paintbol_survey bots|islands COUNT [FIRST_SEED [GENERATOR]]");
  }
  const Seed count = std::stoull(words[1]);
  const Seed first_seed = words.size() > 2 ? std::stoull(words[2]) : 1;
  const Registry registry = built_ins();
  const MapGenerator& generator = registry.generator(words.size() > 3 ? words[3] : "island");
  if (words[0] == "islands") return survey_islands(registry, generator, first_seed, count) ? 0 : 1;
  survey_bots(registry, generator, first_seed, count);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
