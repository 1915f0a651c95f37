#pragma once

#include "holmgang/engine/registry.hpp"

// A game's data/card.toml. docs/report-card.md has the format.
namespace holmgang::lab {

/// When an entry applies.
struct CardTerms {
  Value rules = Value::Object{};  ///< For each rule, a list of the values that it may have.
  std::string role;               ///< The agent's team, or empty for any.
  bool needs_allies = false;
};

/// Built-in agents, which may have parameters.
struct CardBots {
  std::vector<std::string> ladder, tricks, partners;
  CardTerms terms;
};

/// An ablation with its seat options, or a kind of map with its generator's parameters.
struct CardVariation {
  std::string name;
  Settings settings;
  Settings times;  ///< Factors for the run's own parameters. A plan turns them into settings.
  CardTerms terms;
};

struct CardFile {
  std::vector<CardBots> bots;  ///< The first that applies counts.
  std::vector<CardVariation> ablations, maps;
};

/// None if the game has no such file. Throws InputError for a fault in any entry, whatever its terms.
std::optional<CardFile> card_file_of(const Registry& registry, const GameEntry& game);

}  // namespace holmgang::lab
