#include "lab/report/tournament_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base64.hpp"
#include "core/text.hpp"
#include "holmgang/core/archive.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/report/match_totals.hpp"
#include "lab/report/report_page.hpp"
#include "lab/stats/result_files.hpp"
#include "world/map_picture.hpp"

namespace holmgang::lab {
namespace {

Value number_if_known(std::optional<double> number) { return number ? Value(*number) : Value(); }

Value spread_json(const Moments& moments) {
  return Value::Object{{"mean", moments.mean()}, {"sd", number_if_known(moments.deviation())}};
}

Value with_record(Value object, const SideTotals& side) {
  object.set("wins", side.wins);
  object.set("draws", side.draws);
  object.set("losses", side.losses);
  object.set("double_forfeits", side.double_forfeits);
  return object;
}

Value bounded_figure_json(std::optional<double> value, const std::optional<ai::Estimate>& interval) {
  return Value::Object{{"value", number_if_known(value)},
                       {"low", interval ? Value(interval->low) : Value()},
                       {"high", interval ? Value(interval->high) : Value()}};
}

/// The end of a log is what tells why a program stopped.
std::string last_lines_of(std::string_view log) {
  constexpr std::size_t most_lines = 20, widest = 300;
  const std::vector<std::string_view> lines = split(trimmed(log), '\n');
  std::vector<std::string> kept;
  if (lines.size() > most_lines) kept.emplace_back("...");
  for (std::size_t i = lines.size() - std::min(lines.size(), most_lines); i < lines.size(); ++i)
    kept.push_back(printable_line(lines[i].substr(0, widest)) + (lines[i].size() > widest ? "..." : ""));
  return fmt::format("{}", fmt::join(kept, "\n"));
}

Value fault_summary_json(const ResultsReader& results, const FaultSummary& faults) {
  const MatchRecord match = results.match(faults.example);
  std::string log;
  for (const LogRecord& kept : results.logs(match.id)) {
    if (match.teams.at(kept.team).agent == faults.agent) log = last_lines_of(kept.text);
  }
  const std::string command =
      fmt::format("holmgang watch {} --match {}", shell_quoted(results.path().filename().string()), match.id);
  return Value::Object{
      {"matches", faults.faulty_matches},
      {"crashes", faults.crashes},
      {"timeouts", faults.timeouts},
      {"invalid_actions", faults.invalid_actions},
      {"example",
       Value::Object{{"match", match.id}, {"error", faults.error}, {"log", log}, {"command", command}}}};
}

Value turn_times_json(const TurnTimes& times) {
  return Value::Object{
      {"turns", times.turns},
      {"mean_seconds",
       times.turns > 0 ? Value(times.total_seconds / static_cast<double>(times.turns)) : Value()},
      {"longest_seconds", times.longest_seconds}};
}

Value heat_maps_json(const ResultsReader& results, AgentId agent) {
  const std::optional<std::vector<HeatTotals>> maps = results.heat_maps(agent);
  if (!maps) return {};
  Value::List list;
  for (const HeatTotals& counts : *maps) list.emplace_back(Value::List(counts.begin(), counts.end()));
  return list;
}

/// An agent with results.
struct RankedAgent {
  AgentId id = 0;
  Rating rating;
};

/// Group by group, since ratings compare only within one, and best first.
std::vector<RankedAgent> ranked_agents(const ResultsReader& results, const Ratings& ratings) {
  std::map<std::string, AgentId> ids;
  for (const AgentRecord& agent : results.agents()) ids[agent.label()] = agent.id;
  std::vector<RankedAgent> ranked;
  for (int group = 0; group < ratings.groups; ++group) {
    for (const Rating& rating : ratings.agents) {
      if (rating.group == group) ranked.push_back({ids.at(rating.name), rating});
    }
  }
  return ranked;
}

void set_style(Value& agent, const ResultsReader& results, const AgentTotals& totals) {
  Value::Object stats;
  for (std::size_t stat = 0; stat < totals.stats.size(); ++stat)
    stats.push_back({results.tournament().stats[stat].name, totals.stats[stat].mean()});
  Value::List charts;
  for (const RatioOfSums& ratio : totals.charts)
    charts.push_back(bounded_figure_json(ratio.value(), ratio.estimate()));
  agent.set("score", spread_json(totals.side.score));
  agent.set("stats", std::move(stats));
  agent.set("charts", std::move(charts));
}

Value ranked_agent_json(const ResultsReader& results, const RankedAgent& agent, const AgentTotals& totals,
                        const std::vector<FaultSummary>& all_faults) {
  const Rating& rating = agent.rating;
  Value json = with_record(
      Value::Object{{"name", rating.name},
                    {"version", results.agent(agent.id).version},
                    {"elo", rating.elo},
                    {"low", rating.low},
                    {"high", rating.high},
                    {"flag", rating.flag == RatingFlag::none ? Value() : Value(flag_name(rating.flag))},
                    {"group", rating.group},
                    {"rank", rating.rank},
                    {"matches", rating.matches}},
      totals.side);
  const auto faults = std::ranges::find(all_faults, agent.id, &FaultSummary::agent);

  json.set("lead", rating.lead ? bounded_figure_json(rating.lead->value, rating.lead) : Value());
  set_style(json, results, totals);
  json.set("turn_times", turn_times_json(totals.turn_times));
  json.set("faults", faults == all_faults.end() ? Value() : fault_summary_json(results, *faults));
  json.set("heat_maps", heat_maps_json(results, agent.id));
  return json;
}

Value pair_json(const RankedAgent& a, const RankedAgent& b, const SideTotals& of_a, const SideTotals& of_b) {
  Value pair = with_record(Value::Object{{"a", a.rating.name}, {"b", b.rating.name}}, of_a);
  pair.set("score_a", spread_json(of_a.score));
  pair.set("score_b", spread_json(of_b.score));
  return pair;
}

Value ranked_pairs_json(const std::vector<RankedAgent>& ranked, const MatchTotals& totals) {
  Value::List pairs;
  for (auto a = ranked.begin(); a != ranked.end(); ++a) {
    for (auto b = a + 1; b != ranked.end(); ++b) {
      if (const auto met = totals.against.find({a->id, b->id}); met != totals.against.end())
        pairs.push_back(pair_json(*a, *b, met->second, totals.against.at({b->id, a->id})));
    }
  }
  return pairs;
}

/// Where the teams have different roles, scores and stats compare only within one.
Value roles_json(const ResultsReader& results, const std::vector<RankedAgent>& ranked) {
  Value::List roles;
  if (results.tournament().symmetric) return roles;
  const std::array totals{totals_of(results, 0), totals_of(results, 1)};
  for (const int role : {0, 1}) {
    const MatchTotals &own = totals.at(role), &other = totals.at(1 - role);
    Value::List agents, pairs;
    for (const RankedAgent& a : ranked) {
      const auto played = own.agents.find(a.id);
      if (played == own.agents.end()) continue;
      agents.push_back(with_record(Value::Object{{"name", a.rating.name}}, played->second.side));
      set_style(agents.back(), results, played->second);
      for (const RankedAgent& b : ranked) {
        if (const auto met = own.against.find({a.id, b.id}); met != own.against.end())
          pairs.push_back(pair_json(a, b, met->second, other.against.at({b.id, a.id})));
      }
    }
    roles.emplace_back(Value::Object{{"agents", agents}, {"pairs", pairs}});
  }
  return roles;
}

Value declarations_json(const ResultsReader& results) {
  const TournamentRecord& tournament = results.tournament();
  const SharedMap map = results.map_file();
  Value::List stats;
  for (const StatInfo& stat : tournament.stats)
    stats.emplace_back(Value::Object{{"name", stat.name}, {"unit", stat.unit}, {"help", stat.help}});
  const auto size = [&] { return Value::List{map->terrain().size().x, map->terrain().size().y}; };
  return Value::Object{{"game", tournament.game},
                       {"rules_version", tournament.rules_version},
                       {"rules", tournament.rules},
                       {"map", tournament.map},
                       {"map_parameters", tournament.map_parameters},
                       {"map_size", map ? Value(size()) : Value()},
                       {"seed", tournament.seed},
                       {"symmetric", tournament.symmetric},
                       {"swaps_sides", !tournament.role},
                       {"format", tournament.format},
                       {"rounds", tournament.rounds},
                       {"command", tournament.command},
                       {"stats", stats},
                       {"charts", to_value(ref_to(tournament.report.charts))},
                       {"heat_maps", to_value(ref_to(tournament.report.heat_maps))}};
}

}  // namespace

Value report_data(const ResultsReader& results, const std::optional<std::string>& anchor) {
  const MatchTotals totals = totals_of(results);
  const Ratings ratings = rate(tally_database(results), anchor);
  const std::vector<RankedAgent> ranked = ranked_agents(results, ratings);
  const std::vector<FaultSummary> faults = results.faults();

  Value::Object endings;
  for (const auto& [name, count] : totals.endings) endings.push_back({name, count});
  Value::List retired, unplayed, agents;
  for (const AgentRecord& agent : results.agents()) {
    if (!totals.agents.contains(agent.id)) (agent.retired ? retired : unplayed).emplace_back(agent.label());
  }
  for (const RankedAgent& agent : ranked)
    agents.push_back(ranked_agent_json(results, agent, totals.agents.at(agent.id), faults));

  Value data = declarations_json(results);
  data.set("matches", totals.game_seconds.count());
  data.set("mean_game_seconds", ranked.empty() ? Value() : Value(totals.game_seconds.mean()));
  data.set("first_team", with_record(Value::Object{}, totals.first_team));
  data.set("endings", std::move(endings));
  data.set("anchor", anchor ? Value(*anchor) : Value());
  data.set("groups", ratings.groups);
  data.set("caveats", to_value(ref_to(caveats_of(ratings))));
  data.set("retired", std::move(retired));
  data.set("unplayed", std::move(unplayed));
  data.set("pairs", ranked_pairs_json(ranked, totals));
  data.set("roles", roles_json(results, ranked));
  data.set("agents", std::move(agents));
  return data;
}

std::string tournament_page(const ResultsReader& results, const std::optional<std::string>& anchor) {
  constexpr int picture_pixels = 400;
  Value data = report_data(results, anchor);
  if (const SharedMap map = results.map_file())
    data.set("map_picture", base64(map_picture(*map, picture_pixels)));
  return report_page("tournament", std::move(data));
}

}  // namespace holmgang::lab
