// What must hold for any map, rules and values. Rays are held to theirs in world/rays_test.cpp.

#include <algorithm>
#include <numeric>
#include <set>

#include "arenas.hpp"
#include "core/binary.hpp"
#include "holmgang/ai/markov_chain.hpp"
#include "holmgang/engine/replay.hpp"
#include "holmgang/world/grid_path.hpp"
#include "holmgang/world/navmesh.hpp"
#include "lab/conformance/random_values.hpp"
#include "support/property.hpp"

namespace holmgang::fuzz {
namespace {

using test::for_each_seed;

Vec2 anywhere_on(const Terrain& terrain, Random& random) {
  return Vec2{random.uniform(), random.uniform()} * terrain.size();
}

/// Bumpy, with ponds, trees, logs and walls.
SharedMap random_map(Random& random) {
  const int columns = 8 + random.below(12);
  const int rows = 8 + random.below(12);
  Terrain terrain = Terrain::flat(columns, rows, random.uniform(1.5F, 2.5F));
  for (float& height : terrain.heights) height = random.uniform(-0.4F, 0.4F);
  for (Water& water : terrain.water) water = random.chance(0.05F) ? Water::lake : Water::none;
  std::vector<Object> objects(random.below(15));
  for (Object& object : objects) {
    object = arena()->objects()[random.below(4)];
    object.position = terrain.surface_at(anywhere_on(terrain, random));
    object.bearing = random.direction();
  }
  return std::make_shared<const Map>(std::move(terrain), std::move(objects));
}

void expect_open_ground(const Map& map, Vec2 from, Vec2 to) {
  for (int step = 0; step <= 20; ++step) {
    const Vec2 point = from + (to - from) * (static_cast<float>(step) / 20);
    EXPECT_TRUE(map.terrain().walkable(map.terrain().cell_at(point)));
    EXPECT_TRUE(std::ranges::none_of(map.objects(),
                                     [&](const Object& object) { return object.footprint().covers(point); }));
  }
}

TEST(PathProperty, ANavmeshPathJoinsItsEndsOverOpenGroundAndIsAsLongAsItSays) {
  for_each_seed(6, [](Random& random) {
    const SharedMap map = random_map(random);
    const NavMesh mesh(*map, random.uniform(0.3F, 0.6F));
    for (int trip = 0; trip < 10; ++trip) {
      Vec2 at = mesh.random_point(random);
      const Vec2 goal = anywhere_on(map->terrain(), random);
      const Path path = mesh.path(at, goal);
      float length = 0;
      for (const Waypoint& waypoint : path.waypoints) {
        expect_open_ground(*map, at, waypoint.point);
        length += glm::distance(std::exchange(at, waypoint.point), waypoint.point);
      }
      EXPECT_TRUE(path.complete);
      EXPECT_LT(glm::distance(at, mesh.nearest(goal)), 0.02F);
      EXPECT_NEAR(path.length, length, 0.02F);
    }
  });
}

TEST(PathProperty, AGridPathCostsTheSameBothWaysAndIsStraightenedOverOpenGround) {
  for_each_seed(10, [](Random& random) {
    const SharedMap map = random_map(random);
    const PathGrid grid = PathGrid::for_body(*map, 0.8F);
    const auto any_cell = [&] {
      return grid.nearest_connected(anywhere_on(map->terrain(), random), grid.main_cell());
    };
    PathFinder finder;
    for (int trip = 0; trip < 10; ++trip) {
      GridSearch there{any_cell(), any_cell()};
      GridSearch back{there.goal, there.start};
      ASSERT_EQ(finder.advance(grid, back), SearchStatus::found);
      const double cost_back = finder.cost();
      ASSERT_EQ(finder.advance(grid, there), SearchStatus::found);
      EXPECT_EQ(finder.cost(), cost_back);
      std::vector<int> corners = finder.path();
      grid.straighten(corners);
      EXPECT_EQ(std::pair(corners.front(), corners.back()), std::pair(there.start, there.goal));
      for (std::size_t i = 1; i < corners.size(); ++i)
        expect_open_ground(*map, grid.centre(corners[i - 1]), grid.centre(corners[i]));
    }
  });
}

/// With any of the game's agents, and a few of its rules set at random.
Match random_match(MatchPlan plan, Random& random) {
  const GameEntry& game = games().game(plan.game);
  plan.seed = random.below(1'000'000);
  for (AgentSpec& team : plan.teams)
    team = {game.agents[random.below(static_cast<int>(game.agents.size()))].name};
  const Settings fixed = std::exchange(plan.rules, {});
  for (const Field& rule : game.rules->fields) {
    const bool is_plain = rule.type->kind == Kind::real || rule.type->kind == Kind::integer;
    if (is_plain && random.chance(0.15F))
      plan.rules.push_back({rule.name, to_json(conformance::plausible(*rule.type, random, rule.limits))});
  }
  plan.rules.insert(plan.rules.end(), fixed.begin(), fixed.end());
  return {games(), resolve(games(), plan), arena()};
}

/// Plays it, and returns every event.
Value::List play_for(int seconds, Match& match) {
  Value::List events;
  while (!match.over() && match.layout().seconds(match.tick()) < seconds) {
    match.step();
    const Value latest = to_value(match.last_events());
    events.insert(events.end(), latest.list().begin(), latest.list().end());
  }
  return events;
}

/// Over all seats.
double total_of(const MatchResult& result, std::string_view stat) {
  double total = 0;
  for (const TeamResult& team : result.teams) {
    for (const PlayerResult& player : team.players) total += player.stats[stat].number();
  }
  return total;
}

/// Over the events of a type whose `role` is that seat.
double sum_of(const Value::List& events, const char* type, const char* amount, const char* role, Seat seat) {
  double sum = 0;
  for (const Value& event : events) {
    if (event["type"] == Value(type) && event[role] == Value(seat)) sum += event[amount].number();
  }
  return sum;
}

TEST(ScoreProperty, InPaintBolItIsThePointsOfOnesHitsAndTheBonuses) {
  double hits = 0;
  for_each_seed(5, [&](Random& random) {
    Match match = random_match(small_plans()[1], random);
    const Value::List events = play_for(20, match);
    const MatchResult result = match.result();
    for (const TeamResult& team : result.teams) {
      for (const PlayerResult& player : team.players) {
        double expected = sum_of(events, "hit", "points", "attacker", player.seat);
        for (const char* bonus : {"bonus_lives", "bonus_grenades", "bonus_accuracy", "bonus_variety"})
          expected += player.stats[bonus].number();
        EXPECT_DOUBLE_EQ(player.score, expected);
      }
    }
    hits += total_of(result, "lives_taken");
  });
  EXPECT_GT(hits, 0);
}

TEST(ScoreProperty, InStealTowerNoLogIsMadeOrLost) {
  double stocked = 0;
  for_each_seed(5, [&](Random& random) {
    Match match = random_match(small_plans()[2], random);
    play_for(40, match);
    const Value observation = to_value(match.observe(0));
    double logs = 0;
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      logs += match.score(seat) + observation["builders"].list()[seat]["load"].number();
      stocked += match.score(seat);
    }
    const MatchResult result = match.result();
    EXPECT_EQ(logs, total_of(result, "logs_picked"));
    EXPECT_EQ(total_of(result, "logs_stolen"), total_of(result, "logs_lost"));
  });
  EXPECT_GT(stocked, 0);
}

TEST(ScoreProperty, InATankDuelItIsTheDamageThatFoesTook) {
  double damage = 0;
  for_each_seed(5, [&](Random& random) {
    Match match = random_match(small_plans()[4], random);
    play_for(15, match);
    const MatchResult result = match.result();
    for (const int team : {0, 1})
      EXPECT_EQ(result.teams[team].score, result.teams[1 - team].players[0].stats["damage_taken"].number());
    EXPECT_EQ(total_of(result, "kills"), total_of(result, "deaths"));
    damage += total_of(result, "damage_dealt");
  });
  EXPECT_GT(damage, 0);
}

TEST(RoundTripProperty, AMatchSavedAtAnyTickGoesOnAsItsVerifiedReplayDoes) {
  for_each_seed(5, [](Random& random) {
    for (const MatchPlan& plan : {small_plans()[random.below(2)], small_plans()[2 + random.below(3)]}) {
      Match match = random_match(plan, random);
      Recorder recorder(match);
      for (int ticks = random.below(150); ticks > 0; --ticks) {
        match.step();
        recorder.record();
      }
      EXPECT_EQ(Replay::decode(recorder.bytes()).find_divergence(games()), std::nullopt);
      Match loaded = Match::load(games(), match.save_without_map(), arena());
      for (int tick = 0; tick < 20; ++tick) {
        match.step();
        loaded.step();
      }
      EXPECT_TRUE(loaded.save_without_map() == match.save_without_map()) << plan.game;
    }
  });
}

TEST(RoundTripProperty, AnyValueOfAGameSurvivesBinaryAndJson) {
  for_each_seed(3, [](Random& random) {
    for (const GameEntry& game : games().games()) {
      for (const Type* type :
           {game.rules, game.observation, game.action, game.query, game.answer, game.event}) {
        const Instance original(*type), unpacked(*type), parsed(*type);
        from_value(conformance::plausible(*type, random), original.ref());
        unpack(pack(original.ref()), unpacked.ref());
        const std::string json = to_json(to_value(original.ref()));
        from_value(parse_json(json), parsed.ref());
        EXPECT_EQ(hash_of(unpacked.ref()), hash_of(original.ref())) << json;
        EXPECT_EQ(hash_of(parsed.ref()), hash_of(original.ref())) << json;
      }
    }
  });
}

TEST(RoundTripProperty, AnyMapSurvivesItsFile) {
  for_each_seed(10, [](Random& random) {
    const SharedMap map = random_map(random);
    const SharedMap again = decode_map(encode_map(*map));
    EXPECT_EQ(again->terrain().heights, map->terrain().heights);
    EXPECT_EQ(again->hash(), map->hash());
  });
}

TEST(RoundTripProperty, AnyChainSurvivesItsFile) {
  constexpr std::string_view letters = "01.,;\"'=- %/ae";
  for_each_seed(200, [&](Random& random) {
    std::set<std::string> names;
    for (int count = 1 + random.below(4); std::ssize(names) < count;) {
      std::string name(1 + random.below(4), ' ');
      for (char& letter : name) letter = letters[random.below(letters.size())];
      if (!name.starts_with(' ') && !name.ends_with(' ')) names.insert(name);
    }
    std::vector<ai::Distribution> rows(names.size(), ai::Distribution(names.size()));
    for (ai::Distribution& row : rows) {
      for (double& entry : row) entry = random.chance(0.5F) ? random.uniform() : 0;
      row[random.below(static_cast<int>(row.size()))] += 1;
      const double sum = std::reduce(row.begin(), row.end());
      for (double& entry : row) entry /= sum;
    }
    const ai::MarkovChain chain({names.begin(), names.end()}, rows);
    SCOPED_TRACE(chain.to_csv());
    const ai::MarkovChain again = ai::MarkovChain::from_csv(chain.to_csv());
    ASSERT_EQ(again.states(), chain.states());
    for (int state = 0; state < chain.size(); ++state) EXPECT_EQ(again.row(state), chain.row(state));
  });
}

}  // namespace
}  // namespace holmgang::fuzz
