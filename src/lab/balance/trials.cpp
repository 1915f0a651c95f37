#include "lab/balance/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/text.hpp"

namespace holmgang::lab::balancing {
namespace {

/// The team's worst fault, or null.
const PlayerResult* faulty_player_of(const TeamResult& team) {
  const PlayerResult* found = nullptr;
  for (const PlayerResult& player : team.players) {
    if (player.faults.crashed) return &player;
    if (found == nullptr && (player.faults.timeouts > 0 || player.faults.invalid_actions > 0))
      found = &player;
  }
  return found;
}

/// A value at which an agent cannot play says nothing about its strength.
void refuse_if_broken(const Knob& knob, double value, const Sample& sample, const AgentFaults& faults) {
  constexpr int enough_to_tell = 8;
  if (faults.crashes < sample.matches() || faults.crashes < enough_to_tell) return;
  const bool may_need_whole = !knob.is_rule && value != std::round(value);
  throw InputError(
      fmt::format("agent {} crashed in all {} matches at {}={}{}: {}", in_quotes(faults.example.agent),
                  faults.crashes, knob.key, value, may_need_whole ? " (--whole keeps to whole numbers)" : "",
                  faults.example.error),
      faults.example.log);
}

}  // namespace

void AgentFaults::add(const Outcome& outcome, const PlayerResult& player) {
  if (matches == 0 ||
      std::pair(!player.faults.crashed, outcome.id) < std::pair(!example.faults.crashed, example_id)) {
    example = player;
    example_id = outcome.id;
  }
  ++matches;
  if (player.faults.crashed) ++crashes;
}

TrialPlayer::TrialPlayer(const Registry& registry, Runner& runner, MatchPlan plan, Knob knob, int team,
                         std::function<void()> on_match)
    : runner_(runner),
      plan_(std::move(plan)),
      knob_(std::move(knob)),
      on_match_(std::move(on_match)),
      first_side_(team),
      faults_(plan_.teams.size()) {
  const auto symmetric_at = [&](double value) {
    return checked_layout(registry, turned(plan_, knob_, value)).symmetric;
  };
  if (symmetric_at(knob_.low) && symmetric_at(knob_.high)) {
    first_side_ = 0;
    sides_ = static_cast<int>(plan_.teams.size());
  }
}

Samples TrialPlayer::play(const Round& round) {
  struct Ticket {
    double value;
    std::int64_t map;
    int side;  ///< The first agent's team.
  };
  std::vector<Ticket> tickets;
  const std::int64_t first_id = matches_;
  auto trials = round.begin();

  const auto next = [&]() -> std::optional<Batch> {
    if (trials == round.end()) return std::nullopt;
    const std::int64_t map = maps_++;
    Batch batch{derive_seed(plan_.seed, "balance map", map) & max_seed};
    const Seed seeds = derive_seed(plan_.seed, "balance matches", map);
    for (const Trial& trial : *trials++) {
      const MatchPlan plan = turned({.teams = plan_.teams}, knob_, trial.value);
      Fixture fixture{0, derive_seed(seeds, "match", trial.seed) & max_seed, plan.teams, plan.rules};
      std::ranges::rotate(fixture.teams, fixture.teams.end() - first_side_);
      for (int side = first_side_; side < first_side_ + sides_; ++side) {
        fixture.id = first_id + std::ssize(tickets);
        tickets.push_back({trial.value, map, side});
        batch.fixtures.push_back(fixture);
        std::ranges::rotate(fixture.teams, fixture.teams.end() - 1);
      }
    }
    return batch;
  };

  Samples samples;
  std::map<std::pair<double, std::size_t>, AgentFaults> faults_by_value_and_agent;
  runner_.play(next, [&](const Outcome& outcome) {
    const Ticket& ticket = tickets.at(outcome.id - first_id);
    samples[ticket.value].add(ticket.map, points_of(outcome.result, ticket.side));
    for (std::size_t agent = 0; agent < faults_.size(); ++agent) {
      const TeamResult& team = outcome.result.teams.at((agent + ticket.side) % faults_.size());
      if (const PlayerResult* player = faulty_player_of(team)) {
        faults_[agent].add(outcome, *player);
        faults_by_value_and_agent[{ticket.value, agent}].add(outcome, *player);
      }
    }
    ++matches_;
    on_match_();
    return true;
  });
  for (const auto& [where, faults] : faults_by_value_and_agent)
    refuse_if_broken(knob_, where.first, samples.at(where.first), faults);
  return samples;
}

}  // namespace holmgang::lab::balancing
