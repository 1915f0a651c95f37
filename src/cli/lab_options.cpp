#include "cli/lab_options.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "cli/options.hpp"
#include "cli/task_options.hpp"
#include "core/cores.hpp"
#include "holmgang/core/text.hpp"
#include "lab/play/trial.hpp"

namespace holmgang::cli {
namespace {

void print_cluster_notice(const std::string& notice) {
  // On a terminal it takes the place of the progress bar, which is drawn again below.
  std::fprintf(stderr, "%sholmgang: %s\n", isatty(STDERR_FILENO) != 0 ? "\r\x1b[K" : "",
               printable(notice).c_str());
}

}  // namespace

Argument jobs_flag() { return {"--jobs", "N", "Matches at once; by default one for each core"}; }

std::vector<Argument> with_runner_flags(std::vector<Argument> arguments) {
  arguments.insert(arguments.end(),
                   {jobs_flag(),
                    {"--ray", "ADDRESS", "Play on the Ray cluster at HOST:PORT, ray://HOST:PORT or auto"},
                    {"--ship", "PATH", "Send Ray's nodes this file or folder too (repeatable)", Count::any}});
  return arguments;
}

std::vector<Argument> with_lab_flags(std::vector<Argument> arguments) {
  arguments.insert(arguments.end(),
                   {seed_flag(), map_flag(), set_flag("Set a rule, or with map.KEY a parameter of the map"),
                    config_flag()});
  arguments = with_runner_flags(std::move(arguments));
  arguments.push_back(json_flag());
  return with_limit_flags(std::move(arguments));
}

lab::Conditions conditions_from(const Invocation& invocation, Agents agents) {
  MatchSpec spec{.plan = {.game = invocation.registry.game(invocation.text("GAME")).name}};
  apply_match_options(invocation, spec);
  std::optional<lab::TaskTerms> terms;
  if (const std::optional<Task> task = task_from(invocation)) {
    spec.plan.teams.resize(2);
    terms = {task->name, apply_task(invocation, *task, spec),
             match_of(invocation.registry, *task).plan.teams};
  }
  return {.game = spec.plan.game,
          .rules = spec.plan.rules,
          .map = spec.map,
          .map_settings = spec.map_settings,
          .hosting = hosting_from(invocation, agents),
          .task = terms};
}

int jobs_from(const Invocation& invocation) {
  constexpr int most_jobs = 1024;
  return number_from(invocation, "--jobs", 1, most_jobs, usable_cores());
}

int role_from(const Invocation& invocation, const Layout& layout) {
  const std::string name = invocation.text("--role");
  const auto found = std::ranges::find(layout.teams, name);
  if (found == layout.teams.end()) throw InputError("--role: " + unknown_name("team", name, layout.teams));
  return static_cast<int>(found - layout.teams.begin());
}

int role_in_pair_from(const Invocation& invocation, const Layout& layout) {
  const int team = role_from(invocation, layout);
  if (team < 2) return team;
  throw InputError("--role: the agents play " + in_quotes(layout.teams[0]) + " and " +
                   in_quotes(layout.teams[1]) + ", and the game's default opponent plays " +
                   in_quotes(layout.teams[team]));
}

std::optional<lab::RayOptions> ray_options_from(const Invocation& invocation) {
  if (!invocation.has("--ray")) {
    if (invocation.has("--ship")) throw InputError("--ship needs --ray");
    return std::nullopt;
  }
  const auto jobs = invocation.has("--jobs") ? std::optional(jobs_from(invocation)) : std::nullopt;
  return lab::RayOptions{invocation.text("--ray"), jobs, invocation.all("--ship"), print_cluster_notice};
}

std::unique_ptr<lab::Runner> runner_from(const Invocation& invocation, const lab::Conditions& conditions,
                                         const std::vector<AgentSpec>& entrants,
                                         const std::optional<Programs>& tried) {
  if (const std::optional<lab::RayOptions> ray = ray_options_from(invocation))
    return lab::ray_runner(invocation.registry, conditions, entrants, *ray);
  const int jobs = jobs_from(invocation);
  return lab::thread_runner(
      invocation.registry, conditions,
      tried ? *tried : lab::tried_programs(invocation.registry, conditions, entrants, jobs), jobs);
}

}  // namespace holmgang::cli
