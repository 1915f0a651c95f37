#include "lab/report/tournament_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/base64.hpp"
#include "holmgang/core/archive.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "lab/report/conclusion.hpp"
#include "lab/report/match_totals.hpp"
#include "lab/report/path_redactor.hpp"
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

const char* kind_of_fault(const Faults& faults) {
  if (faults.crashed) return "it crashed";
  return faults.invalid_actions > 0 ? "it gave an invalid action" : "it timed out";
}

Value fault_summary_json(const ResultsReader& results, const FaultSummary& faults, bool with_logs) {
  const MatchRecord match = results.match(faults.example);
  const int team = match.teams[0].agent == faults.agent ? 0 : 1;
  const std::string error = with_logs ? faults.error : kind_of_fault(match.teams.at(team).faults);
  std::string log;
  for (const LogRecord& kept : results.logs(match.id)) {
    if (with_logs && kept.team == team) log = last_lines_of(kept.text);
  }
  // The program that played the tournament knows its game.
  const std::vector<std::string> words = CommandLine(results.tournament().command).words;
  const std::string command =
      fmt::format("{} watch {} --match {}", words.empty() ? "holmgang" : shell_quoted(words.front()),
                  shell_quoted(results.path().filename().string()), match.id);
  return Value::Object{
      {"matches", faults.faulty_matches},
      {"crashes", faults.crashes},
      {"timeouts", faults.timeouts},
      {"invalid_actions", faults.invalid_actions},
      {"example", Value::Object{{"match", match.id}, {"error", error}, {"log", log}, {"command", command}}}};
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

/// Of every version, by id from 1: its label without folders, and its id too if that leaves two alike.
std::vector<std::string> shown_names(const ResultsReader& results, const PathRedactor& redactor) {
  std::vector<std::string> names;
  for (const AgentRecord& agent : results.agents()) {
    const bool is_command = agent.seat.program.starts_with("cmd:");
    names.push_back(is_command ? redactor.shell_line(agent.label()) : redactor.argument(agent.label()));
  }
  const std::multiset<std::string> all(names.begin(), names.end());
  for (const AgentRecord& agent : results.agents()) {
    std::string& name = names[agent.id - 1];
    if (name != agent.label() && all.count(name) > 1) name += fmt::format(" #{}", agent.id);
  }
  return names;
}

/// Group by group, since ratings compare only within one, and best first. It gives `ratings` the shown names.
std::vector<RankedAgent> ranked_agents(const ResultsReader& results, const std::vector<std::string>& names,
                                       Ratings& ratings) {
  std::map<std::string, AgentId> ids;
  for (const AgentRecord& agent : results.agents()) ids[agent.label()] = agent.id;
  std::multimap<int, RankedAgent> by_group;
  for (Rating& rating : ratings.agents) {
    const AgentId id = ids.at(rating.name);
    rating.name = names[id - 1];
    by_group.emplace(rating.group, RankedAgent{id, rating});
  }
  std::vector<RankedAgent> ranked;
  ranked.reserve(by_group.size());
  for (auto& entry : by_group) ranked.push_back(std::move(entry.second));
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
                        const std::vector<FaultSummary>& all_faults, bool with_logs) {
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
  json.set("faults", faults == all_faults.end() ? Value() : fault_summary_json(results, *faults, with_logs));
  json.set("heat_maps", heat_maps_json(results, agent.id));
  return json;
}

Value pair_json(const RankedAgent& a, const RankedAgent& b, const PairTotals& totals) {
  Value pair = with_record(Value::Object{{"a", a.rating.name}, {"b", b.rating.name}}, totals.side);
  pair.set("score_a", spread_json(totals.side.score));
  pair.set("score_b", spread_json(totals.other_score));
  return pair;
}

void write_ranked_pairs(JsonStream& json, const std::vector<RankedAgent>& ranked, const MatchTotals& totals) {
  json.begin_list();
  for (auto a = ranked.begin(); a != ranked.end(); ++a) {
    for (auto b = a + 1; b != ranked.end(); ++b) {
      if (const PairTotals* met = totals.pairs.find(std::min(a->id, b->id), std::max(a->id, b->id)))
        json.value(pair_json(*a, *b, a->id < b->id ? *met : met->reversed()));
    }
  }
  json.end();
}

/// Where the teams have different roles, scores and stats compare only within one.
void write_role(JsonStream& json, const ResultsReader& results, const std::vector<RankedAgent>& ranked,
                int role) {
  const MatchTotals totals = totals_of(results, role);
  json.begin_object();
  json.key("agents").begin_list();
  for (const RankedAgent& agent : ranked) {
    const auto played = totals.agents.find(agent.id);
    if (played == totals.agents.end()) continue;
    Value style = with_record(Value::Object{{"name", agent.rating.name}}, played->second.side);
    set_style(style, results, played->second);
    json.value(style);
  }
  json.end();
  json.key("pairs").begin_list();
  for (const RankedAgent& a : ranked) {
    for (const RankedAgent& b : ranked) {
      if (const PairTotals* met = totals.pairs.find(a.id, b.id)) json.value(pair_json(a, b, *met));
    }
  }
  json.end();
  json.end();
}

Value declarations_json(const ResultsReader& results, const PathRedactor& redactor) {
  const TournamentRecord& tournament = results.tournament();
  const SharedMap map = results.map_file();
  Value::List stats;
  for (const StatInfo& stat : tournament.stats)
    stats.emplace_back(Value::Object{{"name", stat.name}, {"unit", stat.unit}, {"help", stat.help}});
  const auto size = [&] { return Value::List{map->terrain().size().x, map->terrain().size().y}; };
  return Value::Object{{"game", tournament.game},
                       {"rules_version", tournament.rules_version},
                       {"rules", redactor.settings(tournament.rules)},
                       {"map", redactor.argument(tournament.map)},
                       {"map_parameters", redactor.settings(tournament.map_parameters)},
                       {"map_size", map ? Value(size()) : Value()},
                       {"seed", tournament.seed},
                       {"symmetric", tournament.symmetric},
                       {"swaps_sides", !tournament.role},
                       {"format", tournament.format},
                       {"rounds", tournament.rounds},
                       {"command", redactor.command(tournament.command)},
                       {"stats", stats},
                       {"charts", to_value(ref_to(tournament.report.charts))},
                       {"heat_maps", to_value(ref_to(tournament.report.heat_maps))}};
}

Value outline_json(const ResultsReader& results, const std::vector<std::string>& names,
                   const MatchTotals& totals) {
  Value::Object endings;
  for (const auto& [name, count] : totals.endings) endings.push_back({name, count});
  Value::List retired, unplayed;
  for (const AgentRecord& agent : results.agents()) {
    if (!totals.agents.contains(agent.id))
      (agent.retired ? retired : unplayed).emplace_back(names[agent.id - 1]);
  }
  return Value::Object{
      {"matches", totals.game_seconds.count()},
      {"mean_game_seconds", totals.agents.empty() ? Value() : Value(totals.game_seconds.mean())},
      {"first_team", with_record(Value::Object{}, totals.first_team)},
      {"endings", endings},
      {"retired", retired},
      {"unplayed", unplayed}};
}

/// Into an open object, an agent or a pair at a time.
void write_figures(JsonStream& json, const ResultsReader& results, const ReportOptions& options) {
  const PathRedactor redactor(std::filesystem::absolute(results.path()).parent_path());
  const std::vector<std::string> names = shown_names(results, redactor);
  Ratings ratings = rate(tally_database(results), options.anchor);
  const std::vector<RankedAgent> ranked = ranked_agents(results, names, ratings);
  Value anchor;
  for (const RankedAgent& agent : ranked) {
    if (results.agent(agent.id).label() == options.anchor) anchor = agent.rating.name;
  }
  json.members(declarations_json(results, redactor));
  json.members(Value::Object{
      {"anchor", anchor}, {"groups", ratings.groups}, {"caveats", to_value(ref_to(caveats_of(ratings)))}});
  json.members(cycles_json(ratings));
  {
    const MatchTotals totals = totals_of(results);
    const std::vector<FaultSummary> faults = results.faults();
    std::map<std::string, FaultSummary> faults_by_name;
    for (const FaultSummary& summary : faults) faults_by_name[names[summary.agent - 1]] = summary;
    json.key("conclusion")
        .value(conclusion_of(ratings, faults_by_name, results.tournament().role.has_value()));
    json.members(outline_json(results, names, totals));
    write_ranked_pairs(json.key("pairs"), ranked, totals);
    json.key("agents").begin_list();
    for (const RankedAgent& agent : ranked)
      json.value(ranked_agent_json(results, agent, totals.agents.at(agent.id), faults, options.logs));
    json.end();
  }
  json.key("roles").begin_list();
  for (const int role : {0, 1}) {
    if (!results.tournament().symmetric) write_role(json, results, ranked, role);
  }
  json.end();
}

}  // namespace

void write_report_json(const ResultsReader& results, const ReportOptions& options, const TextSink& sink) {
  JsonStream json(sink, JsonStyle::indented);
  json.begin_object();
  write_figures(json, results, options);
  json.end();
}

void write_tournament_page(const ResultsReader& results, const ReportOptions& options, const TextSink& sink) {
  const auto write_data = [&](JsonStream& json) {
    constexpr int picture_pixels = 400;
    json.begin_object();
    write_figures(json, results, options);
    if (const SharedMap map = results.map_file())
      json.key("map_picture").value(base64(map_picture(*map, picture_pixels)));
    json.end();
  };
  write_report_page("tournament", write_data, sink);
}

}  // namespace holmgang::lab
