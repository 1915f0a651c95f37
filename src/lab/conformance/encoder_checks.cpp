#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lab/conformance/harness.hpp"

namespace holmgang::conformance {
namespace {

struct Rows {
  Rows(Match& match, const Encoder& encoder, Seat seat)
      : observation(encoder.encoding().observation_size()), mask(encoder.encoding().mask_size()) {
    match.encode(encoder, seat, observation, mask);
  }

  std::vector<float> observation;
  std::vector<std::uint8_t> mask;
};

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
  for (step(match); !match.over() && !match.at_step(encoder);) step(match);
}

Value orders_for(Match match, const Encoder& encoder, Seat seat, const std::vector<int>& choices) {
  match.choose(encoder, seat, choices);
  step(match);
  return to_value(match.last_orders().element(seat));
}

void expect_within_bounds(const Match& match, const std::string& what, const std::vector<float>& row,
                          const std::vector<Feature>& features) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    const auto& [name, low, high, help] = features.at(i);
    const bool within = row[i] >= low && row[i] <= high;
    if (!within) fail(match, fmt::format("{}: {} is {}, outside {} to {}", what, name, row[i], low, high));
  }
}

void check_encoded_rows(Harness& harness) {
  Match match = harness.external_match();
  const auto encoder = match.encoder();
  const std::vector<Feature> observed = features_of(encoder->encoding().observation);
  const std::vector<Feature> surveyed = features_of(encoder->encoding().state);
  const bool tells_alive = !observed.empty() && observed.front().name == "me.alive";
  std::vector<float> state(surveyed.size());
  for (Random random(1); harness.running(match);) {
    take_step(match, *encoder, random);
    const Match unread = match;
    match.encode_state(*encoder, state);
    expect_within_bounds(match, "the state's row", state, surveyed);
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      const Rows rows(match, *encoder, seat);
      expect_within_bounds(match, of_seat(seat, "row"), rows.observation, observed);
      if (tells_alive && !match.over() && (rows.observation.front() == 1) != match.active(seat))
        fail(match, of_seat(seat, "me.alive disagrees with active"));
      if (!match.active(seat) && std::ranges::count(rows.mask, 1) != std::ssize(encoder->encoding().actions))
        fail(match, of_seat(seat, "mask offers choices while it is out of play"));
    }
    expect_no_faults(match);
    expect_same_state(unread, match);
  }
}

void check_encoded_leaks(Harness& harness) {
  Match match = harness.matches().back();
  const auto encoder = match.encoder();
  const std::vector<Feature> features = features_of(encoder->encoding().observation);
  Random random(2);
  for (int steps = 0; harness.running(match); ++steps, take_step(match, *encoder, random)) {
    const Seat seat = 2 * steps % match.layout().seats();
    Match other = match;
    other.resample_hidden(seat, steps);
    const Rows rows(match, *encoder, seat), then(other, *encoder, seat);
    if (const auto [one, another] = std::ranges::mismatch(rows.observation, then.observation);
        one != rows.observation.end())
      expect_equal(match, of_seat(seat, features[one - rows.observation.begin()].name), *one, *another);
    expect_equal(match, of_seat(seat, "mask"), to_value(ref_to(rows.mask)), to_value(ref_to(then.mask)));
    const std::vector<int> choices = any_choices(encoder->encoding(), random);
    expect_equal(match, of_seat(seat, "orders"), orders_for(match, *encoder, seat, choices),
                 orders_for(other, *encoder, seat, choices));
  }
}

/// `offered` is `choices` with 0 for each masked one. Puts those back one by one, to name the one at fault.
void expect_same_orders(const Match& match, const Encoder& encoder, const std::vector<int>& choices,
                        std::vector<int> offered) {
  const Value expected = orders_for(match, encoder, 0, offered);
  for (std::size_t part = 0; part < choices.size(); ++part) {
    if (std::exchange(offered[part], choices[part]) == choices[part]) continue;
    const Value given = orders_for(match, encoder, 0, offered);
    if (given == expected) continue;
    const ActionPart& action = encoder.encoding().actions[part];
    fail(match,
         fmt::format("seat 0's masked choice '{}' of '{}' gives the orders {}, but choice 0, '{}', gives {}",
                     action.choices[choices[part]], action.name, to_json(given), action.choices[0],
                     to_json(expected)));
  }
}

void check_masks(Harness& harness) {
  Match match = harness.external_match();
  const auto encoder = match.encoder();
  const Encoding& encoding = encoder->encoding();
  bool masked = false;
  for (Random random(3); harness.running(match); take_step(match, *encoder, random)) {
    const Rows rows(match, *encoder, 0);
    const std::vector<int> choices = any_choices(encoding, random);
    std::vector<int> offered = choices;
    for (std::size_t part = 0, first = 0; part < choices.size(); ++part) {
      if (rows.mask[first + choices[part]] == 0) offered[part] = 0;
      first += encoding.actions[part].choices.size();
    }
    masked |= offered != choices;
    expect_same_orders(match, *encoder, choices, offered);
  }
  harness.warn_unless(masked, "no choice was masked");
}

}  // namespace

std::vector<Check> encoder_checks() {
  return {{"encoder", "The encoder's rows keep to their bounds",
           "A feature is not scaled or clamped to the bounds that it declares.", check_encoded_rows,
           Needs::encoder},
          {"encoder-leaks", "The encoder neither shows nor acts on what is hidden",
           "Its observe or act reads the state, where it should read the player's observation.",
           check_encoded_leaks, Needs::encoder},
          {"masks", "A masked choice does what the first choice does",
           "Choice 0 of each part must give no order, and neither may a choice that the encoder's observe "
           "did not offer.",
           check_masks, Needs::encoder}};
}

}  // namespace holmgang::conformance
