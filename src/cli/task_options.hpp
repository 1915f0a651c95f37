#pragma once

#include "cli/command.hpp"
#include "hosting/tasks.hpp"

// `--task`, in commands that have a GAME.
namespace holmgang::cli {

Argument task_flag(const std::string& help = "Play by this task's rules, on its test maps");

/// None unless the command has the flag, and it was given. Throws InputError.
std::optional<Task> task_from(const Invocation& invocation);

/// Does nothing if there are no `changes`.
void warn_of_changed_task(const std::string& task, const std::vector<std::string>& changes);

/// Puts the spec `under_task`. Warns if its settings change the task, and returns those changes.
std::vector<std::string> apply_task(const Invocation& invocation, const Task& task, MatchSpec& spec);

}  // namespace holmgang::cli
