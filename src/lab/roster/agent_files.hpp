#pragma once

#include "lab/roster/file_set.hpp"

namespace holmgang::lab {

/// What decides, besides an agent itself, which files come with it.
struct SnapshotContext {
  std::optional<Sandbox> sandbox;
  Paths shared;  ///< What the organiser gives to every program.
  /// The scripts, folders and presets of all that were named, each with its owners.
  std::map<std::filesystem::path, std::set<std::string>> entrants;
  /// The registered agents whose code is the user's own. For them the running executable counts.
  std::vector<std::string> compiled_in;
  std::set<std::string> teams;  ///< The presets that name several programs.

  void add_entrant(const AgentSpec& team);
  /// Its program, or the preset of its team, whose programs are no strangers to each other.
  const std::string& owner_of(const AgentSpec& agent) const;
  /// Throws InputError for a sandboxed folder with another entrant in it, which it could read and its build
  /// change.
  void check_apart(const AgentSpec& agent) const;
};

/// What an agent consists of, wherever it lies and whatever it is called.
struct AgentFiles {
  FileSet files;
  std::vector<std::string> texts;  ///< The rest of its version: its parameters, and the words of its command.
  // These three lead to the copies, for an agent that starts in its snapshot's `folder`.
  std::string program;
  std::filesystem::path folder;
  Settings settings;
  bool is_built = false;  ///< Whether a build is to write into `folder`.
  Paths left_behind;      ///< Neighbours that its script names, but does not get because it comes alone.
};

/// `seat` is the agent, resolved. Throws InputError for what a snapshot cannot hold.
AgentFiles files_of(const AgentSpec& agent, const SeatConfig& seat, const SnapshotContext& context);

}  // namespace holmgang::lab
