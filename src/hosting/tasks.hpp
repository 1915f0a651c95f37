#pragma once

#include <string>
#include <vector>

#include "holmgang/hosting.hpp"

namespace holmgang {

/// A named, versioned problem for learners: the file data/tasks/NAME-vN.toml of a game's package.
struct Task {
  std::string name;  ///< GAME/NAME-vN
  std::string game;
  std::string summary;
  std::vector<std::string> opponents;  ///< Built-in agents, for each team after the first, which learns.
  // The file's tables, as written.
  Value rules = Value::Object{}, map = Value::Object{}, encoder = Value::Object{};
  Value training = Value::Object{};  ///< Hints for a trainer. They are no part of the task.

  void fields(Fields& f);
};

/// As GAME/NAME-vN. It reads no file, so a faulty one does no harm here.
std::vector<std::string> task_names(const GameEntry& game);
std::vector<std::string> task_names(const Registry& registry);

/// Takes NAME-vN or GAME/NAME-vN. Throws InputError for an unknown name, another game's task or a faulty
/// file.
Task find_task(const Registry& registry, const std::string& game, const std::string& name);
/// The same for GAME/NAME-vN alone.
Task find_task(const Registry& registry, const std::string& name);

/// Its rules and map parameters, with a first team of external seats against its opponents.
MatchSpec match_of(const Registry& registry, const Task& task);

/// Lays the spec's rules and map parameters over the task's, and gives the teams that it lacks to the task's
/// opponents. Throws InputError if the spec names a map, or has more teams than the task.
MatchSpec under_task(const Registry& registry, const Task& task, MatchSpec spec);

/// How the rules and map parameters of a spec from `under_task` differ from the task's, each as
/// "time_limit=30, not 120". A match is the task's only if there is none.
std::vector<std::string> changes_to(const Registry& registry, const Task& task, const MatchSpec& spec);

/// All that the task fixes, with every default written out.
Value resolved(const Registry& registry, const Task& task);

}  // namespace holmgang
