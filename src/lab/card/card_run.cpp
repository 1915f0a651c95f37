#include "lab/card/card_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/text.hpp"
#include "lab/play/batch_map.hpp"

namespace holmgang::lab {
namespace {

TournamentSpec spec_for_card(TournamentSpec spec, const CardPlan& plan) {
  spec.conditions.test_maps = spec.conditions.detailed = true;
  spec.format = TournamentFormat::gauntlet;
  spec.role = plan.role;
  return spec;
}

/// The same agent under another name. Its version follows the original's, and what `differs`.
Variant variant_of(Entrant entrant, const std::string& suffix, const std::vector<std::string>& differs) {
  entrant.playing.name = entrant.spec.name += suffix;
  entrant.source += suffix;
  std::vector<std::string> texts = differs;
  texts.push_back(entrant.fingerprint.hash);
  entrant.fingerprint.hash = hash_text(hash_of(ref_to(texts)));
  return {std::move(entrant)};
}

std::vector<std::string> setting_texts(const Settings& settings) {
  std::vector<std::string> texts;
  texts.reserve(settings.size());
  for (const Setting& setting : settings) texts.push_back(setting.key + "=" + setting.value);
  return texts;
}

/// Either may be a mixed team itself. Each player has the seat that it has in its own team.
AgentSpec team_with_partner(const AgentSpec& own, const AgentSpec& partner, const CardPlan& plan) {
  const std::vector<AgentSpec> first = agents_by_seat(own, plan.seats),
                               last = agents_by_seat(partner, plan.seats);
  AgentSpec team;
  team.members.reserve(plan.seats);
  for (int seat = 0; seat < plan.seats; ++seat)
    team.members.push_back({(seat < plan.seats - plan.partner_seats() ? first : last)[seat], 1});
  return team;
}

/// The nearest to even. If none is contested, the last that it beats, since only a loss can show there.
std::size_t most_telling_rung(const std::map<std::size_t, double>& win_rates) {
  const auto nearest =
      std::ranges::min_element(win_rates, {}, [](const auto& rung) { return std::abs(rung.second - 0.5); });
  if (is_contested(nearest->second)) return nearest->first;
  std::size_t chosen = nearest->first;
  double lowest = 1;
  for (const auto& [rung, win_rate] : win_rates) {
    if (win_rate < 0.5 || win_rate > lowest) continue;
    chosen = rung;
    lowest = win_rate;
  }
  return chosen;
}

}  // namespace

CardRun::CardRun(const Registry& registry, CardPlan plan, TournamentSpec spec)
    : registry_(registry),
      plan_(std::move(plan)),
      tournament_(registry, spec_for_card(std::move(spec), plan_)) {}

std::size_t CardRun::place_of(const std::string& text) const {
  const std::vector<std::string> texts = plan_.entrants("");
  return std::find(texts.begin() + 1, texts.end(), text) - texts.begin();
}

std::vector<AgentChange> CardRun::enrol() {
  std::vector<AgentChange> changes = tournament_.enrol();
  const std::vector<AgentRecord>& field = tournament_.field();
  for (const auto* group : {&plan_.ladder, &plan_.tricks}) {
    for (const std::string& text : *group) {
      entries_.push_back({{.name = text, .is_trick = group == &plan_.tricks},
                          field.front().id,
                          field.at(place_of(text)).id});
    }
  }
  for (const CardVariation& ablation : plan_.ablations) {
    Variant variant =
        variant_of(tournament_.entrant(0), " without " + ablation.name, setting_texts(ablation.settings));
    for (Settings* settings : {&variant.entrant.spec.settings, &variant.entrant.playing.settings})
      settings->insert(settings->end(), ablation.settings.begin(), ablation.settings.end());
    add_variant({.section = CardSection::ablations, .name = ablation.name, .settings = ablation.settings},
                variant);
  }
  for (const std::string& text : plan_.partners) add_partner(text);
  for (const CardVariation& kind : plan_.maps) add_kind_of_map(kind);
  return changes;
}

void CardRun::add_variant(CardRow row, const Variant& variant) {
  entries_.push_back({std::move(row), tournament_.enrol_variant(variant)});
}

void CardRun::add_partner(const std::string& text) {
  const Entrant &own = tournament_.entrant(0), &partner = tournament_.entrant(place_of(text));
  const std::string name =
      registry_.game(tournament_.record().game).has_agent(text) ? text : partner.spec.name;
  if (partner.fingerprint.hash == own.fingerprint.hash) {
    plan_.notes[CardSection::partners].push_back(in_quotes(name) +
                                                 " is left out, because it is the agent itself.");
    return;
  }
  Variant variant = variant_of(own, " with " + name, {partner.fingerprint.hash});
  const std::string team_name = variant.entrant.spec.name;
  variant.entrant.spec = team_with_partner(own.spec, partner.spec, plan_);
  variant.entrant.playing = team_with_partner(own.playing, partner.playing, plan_);
  variant.entrant.spec.name = variant.entrant.playing.name = team_name;
  add_variant({.section = CardSection::partners, .name = name}, variant);
}

void CardRun::add_kind_of_map(const CardVariation& kind) {
  try {
    MapSource(registry_, tournament_.conditions())
        .map_for({.fixtures = {{.teams = {{}, {}}}}, .map_settings = kind.settings});
  } catch (const InputError& error) {
    plan_.notes[CardSection::maps].push_back(
        fmt::format("{} is left out, because {}.", in_quotes(kind.name), error.what()));
    return;
  }
  Variant variant =
      variant_of(tournament_.entrant(0), fmt::format(" on {} maps", kind.name), setting_texts(kind.settings));
  variant.map_settings = kind.settings;
  add_variant({.section = CardSection::maps, .name = kind.name, .settings = kind.settings}, variant);
}

CardRow CardRun::row_of(const Entry& entry, AgentId opponent) {
  CardRow row = entry.row;
  const std::vector<MatchId> ids = tournament_.played_matches({entry.agent, opponent});
  row.matches = card_matches(tournament_.results(), ids, entry.agent);
  return row;
}

std::map<CardSection, std::size_t> CardRun::choose_baselines() {
  std::map<std::size_t, double> win_rates;
  for (std::size_t rung = 0; rung < plan_.ladder.size(); ++rung) {
    const CardRow row = row_of(entries_[rung], entries_[rung].opponent);
    win_rates[rung] = row.matches.empty() ? 0 : row.record().win_rate().value;
  }
  // Against itself, an agent is even on every kind of map.
  std::map<std::size_t, double> of_others = win_rates;
  const std::vector<AgentRecord>& field = tournament_.field();
  std::erase_if(of_others, [&](const auto& rung) {
    return !plan_.role &&
           field.at(place_of(plan_.ladder[rung.first])).fingerprint == field.front().fingerprint;
  });
  std::map<CardSection, std::size_t> baselines;
  for (const Entry& entry : entries_) {
    const bool avoids_itself = entry.row.section == CardSection::maps && !of_others.empty();
    if (entry.opponent == 0)
      baselines[entry.row.section] = most_telling_rung(avoids_itself ? of_others : win_rates);
  }
  return baselines;
}

std::vector<Meeting> CardRun::meetings(const std::map<CardSection, std::size_t>& baselines) const {
  std::vector<Meeting> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    const Entry& against = entry.opponent == 0 ? entries_.at(baselines.at(entry.row.section)) : entry;
    all.emplace_back(entry.agent, against.opponent);
  }
  return all;
}

Schedule::Size CardRun::size() {
  Schedule::Size total{.wanted = std::ssize(entries_) * tournament_.record().matches_per_pair};
  for (const Meeting& meeting : meetings(choose_baselines()))
    total.played += std::ssize(tournament_.played_matches(meeting));
  return total;
}

void CardRun::play(Runner& runner, const Tournament::OnProgress& on_progress) {
  std::vector<Meeting> opening;
  for (const Entry& entry : entries_) {
    if (entry.opponent != 0) opening.emplace_back(entry.agent, entry.opponent);
  }
  // The rungs are chosen from whole rows only, so a run that resumes chooses the same.
  tournament_.play(runner, opening, on_progress);
  tournament_.play(runner, meetings(choose_baselines()), on_progress);
}

Card CardRun::card() {
  Card card{.agent = tournament_.field().front().name, .plan = plan_, .baselines = choose_baselines()};
  const std::vector<Meeting> met = meetings(card.baselines);
  card.rows.reserve(entries_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) card.rows.push_back(row_of(entries_[i], met[i].second));
  compare_rows(card);
  return card;
}

}  // namespace holmgang::lab
