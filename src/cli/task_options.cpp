#include "cli/task_options.hpp"

#include <fmt/ranges.h>

#include "cli/output.hpp"

namespace holmgang::cli {

Argument task_flag(const std::string& help) {
  return {"--task", "NAME", help + "; see `holmgang list tasks`"};
}

std::optional<Task> task_from(const Invocation& invocation) {
  if (!invocation.given.contains("--task") || !invocation.has("--task")) return std::nullopt;
  const GameEntry& game = invocation.registry.game(invocation.text("GAME"));
  return with_place("--task",
                    [&] { return find_task(invocation.registry, game.name, invocation.text("--task")); });
}

void warn_of_changed_task(const std::string& task, const std::vector<std::string>& changes) {
  if (changes.empty()) return;
  print_warning(fmt::format("these are not results of the task {}: {}", task, fmt::join(changes, "; ")));
}

std::vector<std::string> apply_task(const Invocation& invocation, const Task& task, MatchSpec& spec) {
  spec = under_task(invocation.registry, task, spec);
  std::vector<std::string> changes = changes_to(invocation.registry, task, spec);
  warn_of_changed_task(task.name, changes);
  return changes;
}

}  // namespace holmgang::cli
