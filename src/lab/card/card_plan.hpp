#pragma once

#include <map>

#include "lab/card/card_file.hpp"
#include "lab/play/batch.hpp"

namespace holmgang::lab {

enum class CardSection : std::uint8_t { opponents, ablations, partners, maps };
constexpr auto names_of(CardSection /*unused*/) {
  return std::array{"opponents", "ablations", "partners", "maps"};
}
inline constexpr std::array card_sections{CardSection::opponents, CardSection::ablations,
                                          CardSection::partners, CardSection::maps};

/// What a report card asks of any agent under one set of conditions.
struct CardPlan {
  std::optional<int> role;  ///< The agent's team, where teams have different roles.
  std::string role_name;
  int seats = 1;  ///< Of the agent's team.
  std::vector<std::string> ladder, tricks, partners;
  std::vector<CardVariation> ablations, maps;
  std::map<CardSection, std::vector<std::string>> notes;  ///< Sentences on what is left out, and why.

  /// The last of the team's. The agent keeps the first, and at least half.
  int partner_seats() const { return seats / 2; }
  /// For a Lineup: the agent, the ladder, the tricks, and then the partners that are none of those.
  std::vector<std::string> entrants(const std::string& agent) const;
};

/// From the game's card.toml, or else from its agents and its generator. Where teams have roles, `role` is
/// by default the first. Throws InputError.
CardPlan card_plan_of(const Registry& registry, const Conditions& conditions, std::optional<int> role = {},
                      const std::vector<std::string>& more_partners = {});

}  // namespace holmgang::lab
