#include "lab/card/card_plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "lab/tournament/match_settings.hpp"

namespace holmgang::lab {
namespace {

void add_unless_named(std::vector<std::string>& texts, const std::vector<std::string>& more) {
  for (const std::string& text : more) {
    if (std::ranges::find(texts, text) == texts.end()) texts.push_back(text);
  }
}

CardBots undeclared_bots(const GameEntry& game) {
  if (game.agents.empty())
    throw InputError(fmt::format("{} has no built-in agent, so a report card has no opponent", game.name));
  CardBots bots{.partners = {game.default_opponent}};
  for (const AgentEntry& agent : game.agents) {
    const bool is_trick = agent.name.starts_with("trick-") && agent.name != game.default_opponent;
    (is_trick ? bots.tricks : bots.ladder).push_back(agent.name);
  }
  return bots;
}

std::vector<CardVariation> undeclared_maps() {
  return {{.name = "small", .times = {{"size", "0.75"}}},
          {.name = "large", .times = {{"size", "1.5"}}},
          {.name = "open", .times = {{"density", "0.25"}}},
          {.name = "dense", .times = {{"density", "2"}}}};
}

/// Turns its factors into settings. Says why it cannot, if the generator lacks or refuses one.
std::string multiply_out(CardVariation& kind, const Registry& registry, const TournamentRecord& record) {
  for (const Setting& factor : kind.times) {
    const Value* usual = record.map_parameters.find(factor.key);
    if (usual == nullptr || !usual->is_number() || usual->number() == 0)
      return fmt::format("the map has no {} to scale", factor.key);
    const double scaled = usual->number() * parse_number(factor.value).value_or(1);
    kind.settings.push_back({factor.key, fmt::format("{:g}", scaled)});
    try {
      configure({Instance(registry.generator(record.map).parameters()).ref()}, kind.settings, "parameter");
    } catch (const InputError&) {
      return fmt::format("the generator does not take {}={:g}", factor.key, scaled);
    }
  }
  return "";
}

/// Empty if the terms hold.
std::string why_not(const CardTerms& terms, const Value& rules, const CardPlan& plan) {
  for (const auto& [key, allowed] : terms.rules.object()) {
    if (std::ranges::find(allowed.list(), rules[key]) == allowed.list().end())
      return fmt::format("the rule {} is {}", key, to_json(rules[key]));
  }
  if (!terms.role.empty() && terms.role != plan.role_name) return "it is for the role " + terms.role;
  return terms.needs_allies && plan.seats == 1 ? "the team has one seat" : "";
}

std::string left_out_note(const std::string& name, const std::string& reason) {
  return fmt::format("{} is left out, because {}.", in_quotes(name), reason);
}

/// Of those with one name, the first that applies. Says why for each name that is left out.
std::vector<CardVariation> applying(const std::vector<CardVariation>& declared, const Value& rules,
                                    const CardPlan& plan, std::vector<std::string>& notes) {
  std::vector<CardVariation> kept;
  const auto is_kept = [&](const std::string& name) {
    return std::ranges::find(kept, name, &CardVariation::name) != kept.end();
  };
  std::map<std::string, std::string> reasons;
  for (const CardVariation& one : declared) {
    const std::string reason = why_not(one.terms, rules, plan);
    if (!reason.empty()) reasons.emplace(one.name, reason);
    if (reason.empty() && !is_kept(one.name)) kept.push_back(one);
  }
  for (const auto& [name, reason] : reasons) {
    if (!is_kept(name)) notes.push_back(left_out_note(name, reason));
  }
  return kept;
}

void plan_maps(CardPlan& plan, const Registry& registry, const TournamentRecord& record,
               const std::optional<CardFile>& file) {
  std::vector<std::string>& notes = plan.notes[CardSection::maps];
  if (!record.map_hash.empty()) {
    notes.emplace_back("Every match is on one map from a file, so there are no kinds of map to try.");
    return;
  }
  const bool is_declared = file && record.map == registry.game(record.game).default_map;
  for (CardVariation& kind :
       applying(is_declared ? file->maps : undeclared_maps(), record.rules, plan, notes)) {
    const std::string reason = multiply_out(kind, registry, record);
    reason.empty() ? plan.maps.push_back(std::move(kind)) : notes.push_back(left_out_note(kind.name, reason));
  }
  if (plan.maps.empty() && notes.empty()) notes.emplace_back("The game declares no kinds of map.");
}

}  // namespace

std::vector<std::string> CardPlan::entrants(const std::string& agent) const {
  std::vector<std::string> texts;
  for (const auto* group : {&ladder, &tricks, &partners}) add_unless_named(texts, *group);
  texts.insert(texts.begin(), agent);
  return texts;
}

CardPlan card_plan_of(const Registry& registry, const Conditions& conditions, std::optional<int> role,
                      const std::vector<std::string>& more_partners) {
  const GameEntry& game = registry.game(conditions.game);
  const TournamentRecord record = match_settings_of(registry, conditions).record;
  const Layout layout = layout_of(registry, conditions);
  const int team = role.value_or(0);
  CardPlan plan{.seats = static_cast<int>(std::ranges::count(layout.team_of_seat, team))};
  if (!layout.symmetric) {
    plan.role = team;
    plan.role_name = layout.teams.at(team);
  }

  const std::optional<CardFile> file = card_file_of(registry, game);
  const CardFile declared = file.value_or(CardFile{});
  const auto first = std::ranges::find_if(
      declared.bots, [&](const CardBots& one) { return why_not(one.terms, record.rules, plan).empty(); });
  const CardBots bots = first == declared.bots.end() ? undeclared_bots(game) : *first;
  plan.ladder = bots.ladder;
  plan.tricks = bots.tricks;

  if (plan.seats == 1) {
    plan.notes[CardSection::partners].emplace_back("The team has one seat, so there is none for a partner.");
  } else {
    plan.partners = bots.partners;
    add_unless_named(plan.partners, more_partners);
    if (plan.partners.empty())
      plan.notes[CardSection::partners].emplace_back("The game declares no partners; --with adds one.");
  }
  std::vector<std::string>& notes = plan.notes[CardSection::ablations];
  plan.ablations = applying(declared.ablations, record.rules, plan, notes);
  if (declared.ablations.empty()) notes.emplace_back("The game declares nothing to take away from a seat.");
  plan_maps(plan, registry, record, file);
  return plan;
}

}  // namespace holmgang::lab
