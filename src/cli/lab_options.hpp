#pragma once

#include "cli/hosting_options.hpp"
#include "lab/ray/ray_runner.hpp"

// The flags of commands that play many matches. Such a command has a GAME.
namespace holmgang::cli {

Argument jobs_flag();
/// Adds where to play: `--jobs`, `--ray` and `--ship`.
std::vector<Argument> with_runner_flags(std::vector<Argument> arguments);
/// Adds the seed, the map, the settings, where to play, the clocks, the sandbox and `--json`.
std::vector<Argument> with_lab_flags(std::vector<Argument> arguments);
/// With `--task`, if the command has that flag.
lab::Conditions conditions_from(const Invocation& invocation, Agents agents = Agents::own);

/// Of this machine.
int jobs_from(const Invocation& invocation);
/// None without `--ray`.
std::optional<lab::RayOptions> ray_options_from(const Invocation& invocation);
/// The team that `--role` names.
int role_from(const Invocation& invocation, const Layout& layout);
/// The same where agents meet in pairs, and so play only the first two teams.
int role_in_pair_from(const Invocation& invocation, const Layout& layout);
/// Builds and tries the entrants' programs, unless they come as `tried`.
std::unique_ptr<lab::Runner> runner_from(const Invocation& invocation, const lab::Conditions& conditions,
                                         const std::vector<AgentSpec>& entrants,
                                         const std::optional<Programs>& tried = std::nullopt);

}  // namespace holmgang::cli
