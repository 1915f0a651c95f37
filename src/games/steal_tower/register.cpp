#include "games/steal_tower/register.hpp"

#include <algorithm>

#include "core/toml.hpp"
#include "games/steal_tower/bots/casual.hpp"
#include "games/steal_tower/bots/greedy.hpp"
#include "games/steal_tower/bots/markov.hpp"
#include "games/steal_tower/rules/game.hpp"
#include "holmgang/engine/registry.hpp"
#include "steal_tower_presets.hpp"

namespace holmgang::steal_tower {
namespace {

/// From its file in presets/, which `holmgang balance` wrote.
void add_difficulty(Registry& registry, const std::string& name, std::string summary) {
  const std::string path = name + ".toml";
  const auto* file = std::ranges::find(steal_tower_presets, path, &EmbeddedFile::path);
  if (file == steal_tower_presets.end()) throw std::logic_error("there is no preset " + path);
  constexpr std::string_view table = "parameters.";
  AgentSpec base;
  for (const Setting& setting : parse_toml_settings(file->text, path)) {
    if (setting.key == "agent") {
      base.agent = setting.value;
    } else if (setting.key.starts_with(table)) {
      base.settings.push_back({setting.key.substr(table.size()), setting.value, setting.origin});
    }
  }
  registry.add_preset(StealTower::name, name, std::move(summary), base);
}

}  // namespace

void add_to(Registry& registry) {
  registry.add_game<StealTower>();
  registry.add_agent<MarkovBot>("markov", "Takes whatever is nearest, and idles by chance");
  registry.add_agent<GreedyBot>("greedy", "Never idles, and plans whole trips");
  registry.add_agent<CasualBot>("casual", "A model of a person: reacts late and misjudges distances");
  add_difficulty(registry, "easy", "A markov bot that wins a quarter of its duels with casual");
  add_difficulty(registry, "normal", "A markov bot that wins half of its duels with casual");
  add_difficulty(registry, "hard", "A markov bot that wins three quarters of its duels with casual");

  registry.add_benchmark(
      {"steal-tower",
       "markov, greedy, casual and markov",
       {.game = StealTower::name, .teams = {{"markov"}, {"greedy"}, {"casual"}, {"markov"}}}});
}

}  // namespace holmgang::steal_tower
