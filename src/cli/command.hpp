#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "holmgang/engine/registry.hpp"

// Commands declare their arguments as plain data. Only parser.cpp knows CLI11, which is slow to compile.
namespace holmgang::cli {

enum class Count : std::uint8_t { optional, one, any, some };

struct Argument {
  std::string name;   ///< "GAME" for a positional argument; "--seed" or "-o,--output" for a flag.
  std::string value;  ///< What a flag takes, such as "N". Empty for a switch.
  std::string help;
  Count count = Count::optional;
  std::vector<std::string> choices;  ///< For a shell to complete. The command checks what it is given.
};

inline bool is_flag(const Argument& argument) { return argument.name.starts_with('-'); }
inline std::string last_name(const Argument& argument) {
  return argument.name.substr(argument.name.rfind(',') + 1);
}

/// The names of an enumeration's values.
template <class Enumeration>
std::vector<std::string> choices_of() {
  constexpr auto names = names_of(Enumeration{});
  return {names.begin(), names.end()};
}

/// What the user gave, by each argument's last name.
struct Invocation {
  const Registry& registry;
  std::map<std::string, std::vector<std::string>> given;
  std::string program;     ///< The name by which it was started, without a folder.
  std::string started_as;  ///< The same with its folder, if one was given: what runs it again from here.

  const std::vector<std::string>& all(const std::string& name) const { return given.at(name); }
  bool has(const std::string& name) const { return !all(name).empty(); }
  /// Empty if it was not given.
  std::string text(const std::string& name) const { return has(name) ? all(name).back() : ""; }
};

struct Command {
  std::string name;  ///< One word, or a group and a word: "map info".
  std::string summary;
  std::vector<Argument> arguments;
  std::string example;
  /// Returns the exit status.
  int (*run)(const Invocation&) = nullptr;
  bool hidden = false;  ///< Left out of help, because only the program itself runs it.
};

Command match_command();
Command watch_command();
Command play_command();
Command serve_command();
Command new_command();
Command types_command();
Command common_types_command();
Command check_command();
Command conform_command();
Command agent_command();
Command ray_worker_command();
Command list_command();
Command describe_command();
Command map_generate_command();
Command map_import_command();
Command map_info_command();
Command map_export_command();
Command path_command();
Command replay_verify_command();
Command replay_export_command();
Command replay_fork_command();
Command report_command();
Command chain_analyse_command();
Command chain_fit_command();
Command chain_tune_command();
Command tournament_command();
Command evaluate_command();
Command results_command();
Command ratings_command();
Command compare_command();
Command balance_command();
Command train_command();
Command league_new_command();
Command league_roster_command();
Command league_link_command();
Command league_serve_command();
Command league_import_command();
Command league_run_command();
Command league_grades_command();
Command league_appeal_command();
Command league_export_command();
Command league_feedback_command();
Command bench_command();
Command completion_command();

/// Runs the command that the arguments name, or prints help. Throws InputError for bad arguments.
int dispatch(const std::vector<Command>& commands, const Registry& registry, int argc,
             const char* const* argv);

}  // namespace holmgang::cli
