#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "holmgang/engine/replay.hpp"
#include "lab/conformance/harness.hpp"
#include "lab/conformance/random_values.hpp"

namespace holmgang::conformance {
namespace {

void check_actions(Harness& harness) {
  const Type& actions = *harness.game.action;
  Match match = harness.external_match(), idle = match;
  Random random(1);
  std::set<std::string> accepted_kinds;
  int sent = 0, accepted = 0;
  while (harness.running(match)) {
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      for (int i = 0; i < 2 && match.active(seat); ++i, ++sent) {
        const Value action = plausible(actions, random);
        if (!match.submit(seat, action)) continue;
        accepted_kinds.insert(action[actions.members.front()->tag_key].text());
        ++accepted;
      }
    }
    step(match);
    step(idle);
    expect_in_range(match);
  }
  harness.warn_unless(accepted > sent / 20 && 2 * accepted_kinds.size() > actions.members.size(),
                      "few random actions were accepted; give their fields a range");
  harness.warn_unless(match.hash() != idle.hash(), "random actions changed nothing");
}

void expect_only_finite_numbers_accepted(const Harness& harness) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Match match = harness.external_match(), idle = match;
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const Seat seat = round % match.layout().seats();
    for (const Type* kind : harness.game.action->members) {
      for (const double number : {std::nan(""), infinity, -infinity}) {
        for (const Value& action : with_each_number(plausible(*kind, random), number)) {
          if (match.submit(seat, action))
            fail(match, fmt::format("{} was accepted with {} for null", to_json(action), number));
        }
      }
    }
    step(match);
    step(idle);
    expect_same_state(match, idle);
  }
}

void check_bad_actions(Harness& harness) {
  expect_only_finite_numbers_accepted(harness);
  Match match = harness.external_match();
  Recorder recorder(match);
  Random random(1);
  std::vector<int> refused(match.layout().seats());
  while (harness.running(match)) {
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      for (int i = 0; i < 3; ++i) {
        const Value action = spoiled(plausible(*harness.game.action, random), random);
        const Verdict verdict = match.submit(seat, action);
        if (!verdict && verdict.reason().empty()) fail(match, to_json(action) + " was refused for no reason");
        refused[seat] += verdict ? 0 : 1;
      }
      expect_equal(match, of_seat(seat, "invalid actions"), refused[seat], match.slot(seat).invalid_actions);
    }
    step(match);
    recorder.record();
    expect_in_range(match);
  }
  if (const auto divergence = Replay::decode(recorder.bytes()).find_divergence(harness.registry))
    fail(match, *divergence);
  harness.warn_unless(refused.front() > 0, "no action was refused");
}

void check_bad_queries(Harness& harness) {
  Match match = harness.matches().front();
  Random random(1);
  int refused = 0;
  harness.play(match, [&] {
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      const Value query = spoiled(plausible(*harness.game.query, random), random);
      try {
        // JSON has no NaN or infinity, so these would not come back.
        if (const Value answer = match.ask(seat, query); parse_json(to_json(answer)) != answer)
          fail(match, fmt::format("the answer to {} is not finite: {}", to_json(query), to_json(answer)));
      } catch (const InputError&) {
        ++refused;
      }
    }
  });
  harness.warn_unless(refused > 0, "no query was refused");
}

/// A seat that was asked has reported a state, and one that is out of play has none.
void step_and_look_for_states(Harness& harness, Match& match) {
  std::set<Seat> asked;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (match.at_turn() && match.active(seat)) asked.insert(seat);
  }
  step(match);
  expect_no_faults(match);
  for (Seat seat = 0; seat < match.layout().seats() && !match.over(); ++seat) {
    const bool reported = !match.agent_state(seat).empty();
    if (!match.active(seat) && reported) fail(match, of_seat(seat, "state is shown while it is out of play"));
    if (match.active(seat) && asked.contains(seat))
      harness.warn_unless(reported, match.config().seats[seat].agent + " does not report what it is doing");
  }
}

void check_bots(Harness& harness) {
  for (const Seed offset : {0, 1, 2}) {
    for (Match& match : harness.bot_matches(offset)) {
      while (harness.running(match)) step_and_look_for_states(harness, match);
    }
  }
}

void check_report(Harness& harness) {
  const ReportPlan& plan = harness.game.report;
  const auto is_number = [&](const std::string& name) {
    return std::ranges::any_of(harness.game.stats->fields, [&](const Field& stat) {
      return stat.name == name && (stat.type->kind == Kind::integer || stat.type->kind == Kind::real);
    });
  };
  for (const StatChart& chart : plan.charts) {
    if (chart.title.empty() || chart.stats.empty() || !std::ranges::all_of(chart.stats, is_number) ||
        !(chart.per.empty() || is_number(chart.per)))
      throw std::runtime_error("this chart cannot be drawn: " + to_json(to_value(ref_to(chart))));
  }

  Match match = harness.matches().front();
  const Vec2 size = match.map()->terrain().size();
  std::vector<Spot> spots;
  harness.play(match, [&] { match.add_spots(spots); });
  for (const auto& [heat_map, seat, at] : spots) {
    const bool on_map = at.x >= 0 && at.x <= size.x && at.y >= 0 && at.y <= size.y;
    if (!on_map || heat_map < 0 || heat_map >= std::ssize(plan.heat_maps) || seat < 0 ||
        seat >= match.layout().seats())
      fail(match,
           fmt::format("a spot has heat map {}, seat {} and position ({}, {})", heat_map, seat, at.x, at.y));
  }
  harness.warn_unless(plan.heat_maps.empty() || !spots.empty(), "its heat maps stayed empty");
}

}  // namespace

std::vector<Check> play_checks() {
  return {
      {"actions", "Random actions keep every number finite and in range",
       "step divides by zero, normalises a zero vector or outgrows a field's range, or it trusts an action "
       "that check lets through.",
       check_actions},
      {"bad-actions", "Absurd actions are refused with a reason, or do no harm",
       "A field of an action has no range, and check does not refuse what step cannot take.",
       check_bad_actions},
      {"bad-queries", "Absurd queries are refused or answered",
       "A field of a query has no range, and answer trusts it.", check_bad_queries},
      {"bots", "The game's bots neither crash nor give invalid actions",
       "The bot orders what check refuses. me.can(action) asks beforehand.", check_bots, Needs::bots},
      {"report", "The report's charts and heat maps fit the game",
       "A chart needs a title and numeric fields of Stats. A spot needs a heat map of the plan, a seat and "
       "a position on the map.",
       check_report}};
}

}  // namespace holmgang::conformance
