#include "lab/play/trial.hpp"

#include <algorithm>

#include "hosting/hosted_match.hpp"
#include "hosting/workers.hpp"
#include "lab/play/batch_map.hpp"

namespace holmgang::lab {
namespace {

struct StartTest {
  const Registry& registry;
  const Conditions& conditions;
  const Programs& programs;
  const MatchHooks& hooks;
  BatchMap map;

  /// In the first seat of the team.
  std::optional<InputError> failure_in(MatchConfig config, int team) const {
    const auto& teams = config.layout.team_of_seat;
    const auto seat = static_cast<Seat>(std::ranges::find(teams, team) - teams.begin());
    const SeatConfig tried = config.seats.at(seat);
    for (SeatConfig& other : config.seats) other.program.clear();
    config.seats[seat] = tried;

    Match match(registry, std::move(config), map.map);
    const DescriptorLease lease(1);
    try {
      const HostedMatch hosted(match, programs, hooks, {.must_start = true});
      return std::nullopt;
    } catch (const InputError& failure) {
      return failure;
    }
  }

  std::optional<InputError> failure_of(const AgentSpec& agent) const {
    if (agent.program.empty()) return std::nullopt;
    const MatchConfig config = resolve(
        registry,
        plan_of(registry, conditions, {.seed = map.seed, .teams = std::vector(conditions.teams, agent)}));
    std::optional<InputError> failure = failure_in(config, 0);
    for (int team = 1; failure && !config.layout.symmetric && team < conditions.teams; ++team) {
      if (!failure_in(config, team)) failure.reset();
    }
    return failure;
  }

  std::optional<InputError> first_failure_of(const AgentSpec& team) const {
    for (const AgentSpec& member : members_of(team)) {
      if (std::optional<InputError> failure = failure_of(member)) return failure;
    }
    return std::nullopt;
  }
};

}  // namespace

std::vector<std::optional<InputError>> try_programs(const Registry& registry, const Conditions& conditions,
                                                    const Programs& programs,
                                                    const std::vector<AgentSpec>& agents, int jobs,
                                                    const MatchHooks& hooks) {
  std::vector<std::optional<InputError>> failures(agents.size());
  if (programs_among(agents).empty()) return failures;
  // Always the same map, so that the verdict is too.
  const Batch site{.fixtures = {{.teams = std::vector<AgentSpec>(conditions.teams)}}};
  const StartTest test{registry, conditions, programs, hooks, MapSource(registry, conditions).map_for(site)};

  Workers(jobs).run(static_cast<int>(agents.size()),
                    [&](int i) { failures[i] = test.first_failure_of(agents[i]); });
  return failures;
}

Programs tried_programs(const Registry& registry, const Conditions& conditions,
                        const std::vector<AgentSpec>& entrants, int jobs) {
  Programs programs(registry, conditions.hosting, conditions.snapshots);
  programs.prepare(entrants, {});
  std::vector<InputError> failures;
  for (const std::optional<InputError>& failure :
       try_programs(registry, conditions, programs, entrants, jobs)) {
    if (failure) failures.push_back(*failure);
  }
  refuse_broken(failures);
  return programs;
}

}  // namespace holmgang::lab
