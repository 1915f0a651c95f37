#pragma once

#include "holmgang/hosting.hpp"
#include "hosting/process/child_process.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang {

/// A command with all that it needs, before it is decided whether to confine it.
struct Job {
  std::vector<std::string> command;
  std::filesystem::path folder;
  Variables variables;  ///< Besides the usual ones.
  Paths readable;       ///< Besides the system's files. Those that do not exist are passed over.
  bool writes_folder = false;
  /// In a sandbox, each of the `copied` paths shows what lies at that path below `root`.
  std::filesystem::path root;
  Paths copied;
  bool hides_engine = false;  ///< As in a Snapshot.
};

/// Whether every sandbox shows it.
bool is_system_path(const std::filesystem::path& path);

/// With this process's environment.
Launch unconfined(const Job& job);

/// Under bubblewrap, with a bare environment. Throws InputError if that is not installed.
Launch confined(const Job& job, const Sandbox& caps);

/// Throws InputError, with the cause, if this machine cannot make the sandbox.
void check_sandbox(const Sandbox& caps, const MatchHooks& hooks);

}  // namespace holmgang
