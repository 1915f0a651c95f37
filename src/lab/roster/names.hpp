#pragma once

#include <string>
#include <vector>

#include "holmgang/engine/registry.hpp"
#include "lab/roster/fingerprint.hpp"

namespace holmgang::lab {

/// An agent as it was named on the command line.
struct Entrant {
  AgentSpec spec;
  std::string source;              ///< The same from any working folder, and unlike any other entrant's.
  std::vector<std::string> names;  ///< Those that would suit it, from "bot" to "class/alice/bot".
  bool named_by_user = false;
  Fingerprint fingerprint;  ///< Optional. It helps to recognise an agent that was moved.
  AgentSpec playing;        ///< As `spec`, with its snapshot for a program.
};

/// An agent that was given a name earlier.
struct KnownName {
  std::string name, source, fingerprint;
};

/// Gives each a name of its own. Throws InputError for a bad agent, or if `NAME=` gives two the same name.
std::vector<Entrant> parse_entrants(const GameEntry& game, const std::vector<std::string>& texts);

/// Sets each `spec.name` afresh. A known agent keeps its name, and the others get the shortest that tells
/// them apart. The order of the entrants plays no part.
void name_entrants(std::vector<Entrant>& entrants, const std::vector<KnownName>& known);

}  // namespace holmgang::lab
