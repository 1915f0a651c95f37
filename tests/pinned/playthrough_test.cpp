#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "holmgang/built_ins.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "support/learner.hpp"

// Every compiler, build type and instruction set must play games/*/tests/playthroughs to the same bits.
namespace holmgang {
namespace {

/// The first line of a playthrough, as JSON.
struct Heading {
  std::vector<std::string> agents;
  Seed seed = 0;
  Value seats = Value::Object{}, rules = seats, map_settings = seats;
  std::string map, events;
  bool encoded = false;

  void fields(Fields& f) {
    f("agents", agents);
    f("seats", seats).help("Agents that replace their team's, by seat");
    f("seed", seed);
    f("rules", rules);
    f("map", map);
    f("map_settings", map_settings);
    f("events", events).help("The type of those to write down");
    f("encoded", encoded).help("Whether seat 0 plays through the encoder");
  }

  MatchSpec spec(const GameEntry& game) const {
    MatchPlan plan{.game = game.name, .seed = seed, .rules = settings_of(rules, "")};
    for (const std::string& agent : agents) plan.teams.push_back(parse_agent(game, agent));
    for (const auto& [seat, agent] : seats.object())
      plan.seats.push_back({std::stoi(seat), parse_agent(game, agent.text())});
    return {plan, map, settings_of(map_settings, "")};
  }
};

/// The match as text: its map, its events of one type, and every 30 s a hash of the state and of all that was
/// observed.
std::string play_through(const Registry& registry, const MatchSpec& spec, const std::string& event_type) {
  Match match(registry, resolve(registry, spec.plan), map_for(registry, spec));
  std::string text = fmt::format("map {}\n", hash_text(match.map()->hash()));
  std::vector<std::uint64_t> observed;
  while (!match.over()) {
    for (Seat seat = 0; match.at_turn() && seat < match.layout().seats(); ++seat) {
      observed.push_back(hash_of(match.observe(seat, Sensors::all)));
    }
    match.step();
    const double time = match.layout().seconds(match.tick());
    const Value events = to_value(match.last_events());
    for (const Value& event : events.list()) {
      if (event["type"].text() == event_type) text += fmt::format("{:6.1f} {}\n", time, to_json(event));
    }
    if (match.over() || match.tick() % (30 * match.layout().ticks_per_second) == 0) {
      text += fmt::format("{:6.1f} state {} observed {}\n", time, hash_text(match.hash()),
                          hash_text(hash_of(ref_to(observed))));
    }
  }
  const MatchResult result = match.result();
  text += fmt::format("{}, winner {}", result.end, to_json(to_value(ref_to(result.winner))));
  for (const TeamResult& team : result.teams) text += fmt::format(", {} {}", team.name, team.score);
  return text + "\n";
}

/// Seat 0 chooses at random. Gives the names of its numbers and choices, and hashes of what it saw and
/// earned. Users' stored policies depend on these, so they must stay, or else Encoding::version must rise.
std::string encode_through(const Registry& registry, const MatchSpec& spec) {
  MatchConfig config = resolve(registry, spec.plan);
  config.seats.at(0).agent.clear();
  Match match(registry, config, map_for(registry, spec));
  const auto encoder = match.encoder();
  const Encoding& encoding = encoder->encoding();
  std::string text;
  for (const FeatureGroup& group : encoding.observation) {
    text += fmt::format("{} x {}:", group.count, group.name);
    for (const Feature& feature : group.features) text += " " + feature.name;
    text += "\n";
  }
  for (const ActionPart& part : encoding.actions)
    text += fmt::format("choose {}: {}\n", part.name, fmt::join(part.choices, " "));

  test::EncodedView view(encoding);
  std::vector<float> seen;
  std::vector<double> merits(match.layout().seats());
  Random random(1);
  for (; !match.over(); match.step()) {
    if (!match.at_step(*encoder)) continue;
    match.encode(*encoder, 0, view.observation, view.mask);
    seen.insert(seen.end(), view.observation.begin(), view.observation.end());
    seen.insert(seen.end(), view.mask.begin(), view.mask.end());
    std::vector<int> choices(encoding.actions.size());
    std::ranges::transform(encoding.actions, choices.begin(), [&](const ActionPart& part) {
      return random.below(static_cast<int>(part.choices.size()));
    });
    match.choose(*encoder, 0, choices);
  }
  match.merits(*encoder, merits);
  return text + fmt::format("seen {} state {} earned {}\n", hash_text(hash_of(ref_to(seen))),
                            hash_text(match.hash()), merits[0]);
}

class Playthrough : public testing::TestWithParam<std::string> {};

/// After a deliberate change, run with HOLMGANG_UPDATE_PINS=1 and review the difference.
TEST_P(Playthrough, IsAsPinned) {
  const Registry registry = built_ins();
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(HOLMGANG_SOURCE_DIR "/games/" + GetParam() +
                                                              "/tests/playthroughs")) {
    const std::string pinned = read_file(file, 1U << 20U),
                      first_line = pinned.substr(0, pinned.find('\n') + 1);
    Heading heading;
    from_value(parse_json(first_line), ref_to(heading));
    const MatchSpec spec = heading.spec(registry.game(GetParam()));
    const std::string played = first_line + (heading.encoded ? encode_through(registry, spec)
                                                             : play_through(registry, spec, heading.events));
    if (std::getenv("HOLMGANG_UPDATE_PINS") != nullptr) {
      write_file(file, played);
    } else {
      EXPECT_EQ(played, pinned) << file;
    }
    ++count;
  }
  EXPECT_GT(count, 0);
}

INSTANTIATE_TEST_SUITE_P(, Playthrough, testing::Values(HOLMGANG_GAMES));

}  // namespace
}  // namespace holmgang
