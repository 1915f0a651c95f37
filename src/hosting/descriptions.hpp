#pragma once

#include "holmgang/engine/registry.hpp"
#include "hosting/tasks.hpp"

// What `describe` and `map info` print as JSON, and what the browser builds its forms from.
namespace holmgang {

/// Its rules have the values that they would under `rules`.
Value describe_game(const GameEntry& game, const Settings& rules = {});
/// With the default options and rules, and the fewest teams. Throws InputError if the game has no encoder.
Value describe_encoding(const Registry& registry, const GameEntry& game);
Value describe_encoding(const Registry& registry, const Task& task);
/// All that it fixes, with its summary and its hints for training.
Value describe_task(const Registry& registry, const Task& task);
Value describe_agent(const AgentEntry& agent);
Value describe_generator(const MapGenerator& generator);
/// As the `parameters` of a generator.
Value describe_import_parameters();
Value describe_map(const Map& map);

}  // namespace holmgang
