#include "cli/lab_options.hpp"

#include "cli/hosting_options.hpp"
#include "cli/options.hpp"

namespace holmgang::cli {

std::vector<Argument> with_lab_flags(std::vector<Argument> arguments) {
  arguments.insert(arguments.end(), {seed_flag(),
                                     map_flag(),
                                     set_flag("Set a rule, or with map.KEY a parameter of the map"),
                                     config_flag(),
                                     {"--jobs", "N", "Matches at once; by default one for each core"},
                                     json_flag()});
  return with_limit_flags(std::move(arguments));
}

lab::Conditions conditions_from(const Invocation& invocation) {
  MatchSpec spec{.plan = {.game = invocation.registry.game(invocation.text("GAME")).name}};
  apply_match_options(invocation, spec);
  return {spec.plan.game, spec.plan.rules, spec.map, spec.map_settings, hosting_from(invocation)};
}

std::unique_ptr<lab::Runner> runner_from(const Invocation& invocation, const lab::Conditions& conditions,
                                         const std::vector<AgentSpec>& entrants) {
  constexpr int most_jobs = 1024;
  const int jobs = invocation.has("--jobs")
                       ? static_cast<int>(whole_number("--jobs", invocation.text("--jobs"), 1, most_jobs))
                       : lab::usable_cores();
  return lab::thread_runner(invocation.registry, conditions, entrants, jobs);
}

}  // namespace holmgang::cli
