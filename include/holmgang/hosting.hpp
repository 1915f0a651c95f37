#pragma once

#include <string>

#include "holmgang/engine/registry.hpp"
#include "holmgang/engine/result.hpp"

namespace holmgang {

/// Everything needed to play one match, as a user asks for it.
struct MatchSpec {
  MatchPlan plan;
  std::string map;  ///< A generator, which gets the plan's seed, or a map file. Empty for the game's default.
  Settings map_settings;
  std::string replay;  ///< Where to write one, if anywhere.

  void fields(Fields& f);
};

/// Reads `[NAME=]agent[:key=value,...]`, where the agent is a registered name or a preset `.toml` file.
/// Throws InputError.
AgentSpec parse_agent(std::string_view text);

/// Generates or loads the spec's map. Throws InputError.
SharedMap map_for(const Registry& registry, const MatchSpec& spec);

/// Plays the match to its end. Bad input throws InputError before any play.
MatchResult run(const Registry& registry, const MatchSpec& spec);

}  // namespace holmgang
