#pragma once

#include <filesystem>
#include <optional>

#include "holmgang/hosting.hpp"
#include "hosting/starters.hpp"
#include "league/intake/archive.hpp"

// From a student's files to an agent that runs, and from its errors back to the student's lines.
namespace holmgang::league {

/// Finds the language and the main file, and gives a folder with an agent.toml of our own making. It runs
/// nothing, and the same upload always gives the same folder. Throws InputError, for the student to read.
Files as_agent(const GameEntry& game, Files upload);

/// Throws HostError if this machine lacks the compiler or the SDK that such a folder needs.
void require_tools(const Files& agent);

/// An error or a log, fit for the student whose agent ran in `folder`. Paths within that become relative, and
/// other absolute ones ".../FILE".
std::string without_server_paths(std::string_view text, const std::filesystem::path& folder);

/// The line of a program's or a compiler's output that says what went wrong, or nothing.
std::string_view cause_in(std::string_view output);

struct SourceLine {
  std::string file;
  int line = 0;  ///< From 1.
};

/// The student's own line that a message of Python, Node, a C++ compiler, javac or the JVM blames. `text` is
/// from `without_server_paths`, and `agent` from `as_agent`.
std::optional<SourceLine> locate_error(std::string_view text, const Files& agent);

/// For `Hosting::python`: an interpreter with the packages of the league's requirements.txt, or empty if it
/// has no such file. Installs them if the file has changed, which may take minutes. Throws InputError, for
/// the teacher to read.
std::string python_for(const std::filesystem::path& league_folder, const MatchHooks& hooks = {});

/// If `error` is of a failed import, a sentence to put below it, on the packages that there are. Else empty.
std::string advice_on_imports(std::string_view error, const std::filesystem::path& league_folder);

}  // namespace holmgang::league
