#pragma once

#include "holmgang/hosting.hpp"
#include "hosting/programs/environment.hpp"

// A sandboxed agent's author controls its files, so nothing in them may lead the sandbox to show more.
namespace holmgang {

/// Whether every sandboxed agent may read what the path leads to: it is the system's, or shared.
bool is_open_to_all(const std::filesystem::path& path, const Sandbox& sandbox);

/// Throws InputError if the path leads out of the folder, to something that is not open to all.
void check_stays_within(const std::filesystem::path& path, const std::filesystem::path& folder,
                        const Sandbox& sandbox);

/// The same for all that the agent's script, preset or command line names.
void check_bounds(const AgentSpec& agent, const Sandbox& sandbox);

/// The regular files that the words of a `cmd:` program name, by absolute path, also as in `--option=FILE`.
Paths files_named_by(const std::string& program);

}  // namespace holmgang
