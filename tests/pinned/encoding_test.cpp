#include <fmt/ranges.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "support/learner.hpp"
#include "support/pins.hpp"

// Users' stored policies depend on the meaning of every number. So an encoder may gain options, but what it
// gives by default must stay, or else its Encoding::version must rise.
namespace holmgang {
namespace {

/// Seat 0 chooses at random. Gives the names of its numbers and choices, and hashes of what it saw and
/// earned.
std::string encode_through(const MatchSpec& spec) {
  const Registry registry = built_ins();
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

TEST(PinnedEncoding, PaintBol) {
  const MatchPlan plan{"paintbol", {{"basic"}, {"basic"}}, 7, {{"time_limit", "60"}, {"vocabulary", "2"}}};
  test::expect_pinned("paintbol-encoded", encode_through({.plan = plan, .map_settings = {{"size", "100"}}}));
}

TEST(PinnedEncoding, StealTower) {
  const MatchPlan plan{"steal-tower", {{"markov"}, {"greedy"}}, 7, {{"time_limit", "60"}}};
  test::expect_pinned("steal-tower-encoded", encode_through({plan}));
}

TEST(PinnedEncoding, Tanks) {
  const MatchPlan plan{"tanks", {{"ace"}, {"advanced"}}, 7, {{"mode", "duel"}, {"team_size", "2"}}};
  test::expect_pinned("tanks-encoded", encode_through({plan}));
}

}  // namespace
}  // namespace holmgang
