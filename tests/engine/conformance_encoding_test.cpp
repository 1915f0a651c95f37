#include <cmath>

#include "conformance.hpp"
#include "support/learner.hpp"

namespace holmgang::test {
namespace {

EncodedView view_of(Match& match, const Encoder& encoder, Seat seat) {
  EncodedView view(encoder.encoding());
  match.encode(encoder, seat, view.observation, view.mask);
  return view;
}

/// Masked ones too.
std::vector<int> any_choices(const Encoding& encoding, Random& random) {
  std::vector<int> choices(encoding.actions.size());
  std::ranges::transform(encoding.actions, choices.begin(), [&](const ActionPart& part) {
    return random.below(static_cast<int>(part.choices.size()));
  });
  return choices;
}

/// Every external seat chooses at random, and the match goes on to the next step.
void take_step(Match& match, const Encoder& encoder, Random& random) {
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (match.config().seats[seat].agent.empty())
      match.choose(encoder, seat, any_choices(encoder.encoding(), random));
  }
  for (match.step(); !match.over() && !match.at_step(encoder);) match.step();
}

std::uint64_t orders_for(Match match, const Encoder& encoder, Seat seat, const std::vector<int>& choices) {
  match.choose(encoder, seat, choices);
  match.step();
  return hash_of(match.last_orders().element(seat));
}

void expect_within_bounds(const std::vector<float>& row, const std::vector<Feature>& features) {
  ASSERT_EQ(row.size(), features.size());
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool within = row[i] >= features[i].low && row[i] <= features[i].high;
    if (!within) FAIL() << features[i].name << " is " << row[i];
  }
}

std::vector<std::string> games_with_encoders() {
  const Registry registry = all_games();
  std::vector<std::string> names;
  for (const GameEntry& game : registry.games()) {
    if (game.encoder_options != nullptr) names.push_back(game.name);
  }
  return names;
}

class EncoderConformance : public Conformance {};
INSTANTIATE_TEST_SUITE_P(EveryGame, EncoderConformance, testing::ValuesIn(games_with_encoders()), test_name);

TEST_P(EncoderConformance, AnEncodersRowsKeepToTheirBoundsAndItsChoicesAreNoFaults) {
  Match match = external_match();
  const auto encoder = match.encoder();
  const std::vector<Feature> observed = features_of(encoder->encoding().observation);
  const std::vector<Feature> surveyed = features_of(encoder->encoding().state);
  EXPECT_EQ(observed.front().name, "me.alive");
  std::vector<float> state(surveyed.size());
  for (Random random(1); running(match) && !HasFailure();) {
    take_step(match, *encoder, random);
    const std::uint64_t hash = match.hash();
    match.encode_state(*encoder, state);
    expect_within_bounds(state, surveyed);
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      const EncodedView view = view_of(match, *encoder, seat);
      expect_within_bounds(view.observation, observed);
      EXPECT_EQ(match.slot(seat).invalid_actions, 0);
      if (!match.over()) {
        EXPECT_EQ(view.observation.front() == 1, match.active(seat));
      }
      if (!match.active(seat)) {
        EXPECT_EQ(std::ranges::count(view.mask, 1), std::ssize(encoder->encoding().actions));
      }
    }
    EXPECT_EQ(match.hash(), hash);
  }
  EXPECT_NE(match.hash(), external_match().hash());
}

TEST_P(EncoderConformance, AnEncoderNeitherShowsNorActsOnWhatASeatCannotSense) {
  Match match = matches().back();
  const auto encoder = match.encoder();
  Random random(2);
  for (int step = 0; running(match); ++step) {
    const Seat seat = 2 * step % match.layout().seats();
    Match other = match;
    other.resample_hidden(seat, step);
    const EncodedView view = view_of(match, *encoder, seat);
    const EncodedView other_view = view_of(other, *encoder, seat);
    ASSERT_EQ(view.observation, other_view.observation) << "step " << step;
    ASSERT_EQ(view.mask, other_view.mask) << "step " << step;
    const std::vector<int> choices = any_choices(encoder->encoding(), random);
    ASSERT_EQ(orders_for(match, *encoder, seat, choices), orders_for(other, *encoder, seat, choices));
    take_step(match, *encoder, random);
  }
}

TEST_P(EncoderConformance, AMaskedChoiceIsAsGoodAsTheFirst) {
  Match match = external_match();
  const auto encoder = match.encoder();
  const Encoding& encoding = encoder->encoding();
  int masked = 0;
  for (Random random(3); running(match); take_step(match, *encoder, random)) {
    const EncodedView view = view_of(match, *encoder, 0);
    const std::vector<int> choices = any_choices(encoding, random);
    std::vector<int> offered = choices;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (!view.offers(encoding.actions[i].name, encoding.actions[i].choices[choices[i]])) offered[i] = 0;
    }
    masked += offered != choices ? 1 : 0;
    ASSERT_EQ(orders_for(match, *encoder, 0, choices), orders_for(match, *encoder, 0, offered));
  }
  EXPECT_GT(masked, 0);
}

TEST_P(EncoderConformance, AnEncoderRefusesWhatDoesNotFit) {
  Match match = external_match();
  const auto encoder = match.encoder();
  EXPECT_THROW(match.encoder({{"team_spirit", "2"}}), InputError);
  EXPECT_THROW(match.choose(*encoder, 0, {}), InputError);
  EXPECT_THROW(match.choose(*encoder, 0, std::vector(encoder->encoding().actions.size(), -1)), InputError);
  EXPECT_THROW(match.encode(*encoder, 0, {}, {}), std::invalid_argument);
  EXPECT_THROW(view_of(match, *encoder, -1), std::out_of_range);
  Match truffles = start(registry(), truffle_plan());
  EXPECT_THROW(truffles.encoder(), InputError);
  EXPECT_THROW(view_of(truffles, *encoder, 0), std::invalid_argument);
}

TEST_P(Conformance, AMatchSavedWithoutItsMapGoesOnOnlyOnThatMap) {
  Match match = matches().back();
  expect_same_course(match, [](const Match& original) {
    return Match::load(registry(), original.save_without_map(), original.map());
  });
  const SharedMap another = registry().generator("field").generate({{"size", "60"}}, 2);
  EXPECT_THROW(Match::load(registry(), match.save_without_map()), InputError);
  EXPECT_THROW(Match::load(registry(), match.save_without_map(), another), InputError);
}

}  // namespace
}  // namespace holmgang::test
