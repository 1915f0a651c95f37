#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "engine/replay/spool.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "lab/report/json_stream.hpp"
#include "lab/store/csv_export.hpp"
#include "lab/tournament/rebuilt_replay.hpp"

namespace holmgang::cli {
namespace {

Value stored_team_json(const lab::ResultsReader& results, const lab::TeamRecord& team) {
  Value stats = Value::Object{};
  for (std::size_t i = 0; i < team.stats.size(); ++i)
    stats.set(results.tournament().stats[i].name, team.stats[i]);
  return Value::Object{{"agent", results.agent(team.agent).label()},
                       {"score", team.score},
                       {"timeouts", team.faults.timeouts},
                       {"invalid_actions", team.faults.invalid_actions},
                       {"crashed", team.faults.crashed},
                       {"error", team.error},
                       {"stats", std::move(stats)}};
}

/// "a crashed, b late"
std::string match_faults_in_words(const lab::MatchRecord& match) {
  std::vector<std::string> words;
  for (const std::size_t side : {0U, 1U}) {
    const Faults& faults = match.teams.at(side).faults;
    const std::string team = side == 0 ? "a" : "b";
    if (faults.crashed) words.push_back(team + " crashed");
    if (faults.timeouts > 0) words.push_back(team + " late");
    if (faults.invalid_actions > 0) words.push_back(team + " invalid");
  }
  return fmt::format("{}", fmt::join(words, ", "));
}

Value stored_match_json(const lab::ResultsReader& results, const lab::MatchRecord& match) {
  const auto& [a, b] = match.teams;
  return Value::Object{
      {"id", match.id},
      {"a", results.agent(a.agent).label()},
      {"b", results.agent(b.agent).label()},
      {"result", match.result},
      {"result_b", match.result_b},
      {"score_a", a.score},
      {"score_b", b.score},
      {"end", match.end},
      {"seed", match.seed},
      {"faults", Value::Object{{"a", to_value(ref_to(a.faults))}, {"b", to_value(ref_to(b.faults))}}}};
}

/// A heading, and KEY=VALUE for each setting, in lines that fit a terminal.
void print_stored_settings(const std::string& heading, const Value& settings) {
  constexpr std::size_t widest = 100;
  fmt::print("\n{}\n", printable(heading));
  std::string line;
  for (const auto& [key, value] : settings.object()) {
    const std::string setting =
        printable(key + "=" + (value.get<std::string>() != nullptr ? value.text() : to_json(value)));
    if (!line.empty() && line.size() + setting.size() > widest) fmt::print("{}\n", std::exchange(line, ""));
    line += "  " + setting;
  }
  if (!line.empty()) fmt::print("{}\n", line);
}

void show_stored_match(const Invocation& invocation) {
  const lab::MatchId id = match_id_from(invocation);
  lab::MatchRecord match;
  std::array<Value, 2> teams;
  Value document;
  {
    const lab::ResultsReader results(invocation.text("DB"));
    match = results.match(id);
    teams = {stored_team_json(results, match.teams[0]), stored_team_json(results, match.teams[1])};
    for (Value& team : teams) team.set("log", "");
    for (const lab::LogRecord& log : results.logs(id)) teams.at(log.team).set("log", log.text);
    document = stored_match_json(results, match);
    const lab::TournamentRecord& tournament = results.tournament();
    document.set("game", tournament.game);
    document.set("rules_version", tournament.rules_version);
    document.set("rules", tournament.rules);
    document.set("map", tournament.map);
    document.set("map_parameters", lab::map_parameters_of(results, match));
  }
  if (invocation.has("--json")) {
    document.set("map_seed", match.map_seed);
    document.set("hash", match.hash);
    document.set("teams", Value::List(teams.begin(), teams.end()));
    return print_json(document);
  }
  std::string verdict = match.is_double_forfeit() ? "both lose" : "a draw";
  if (match.result != match.result_b)
    verdict = display(teams.at(match.result == 1 ? 0 : 1)["agent"]) + " wins";
  fmt::print("Match {}: {} ({}) after {} s. Seed {}, hash {}.\n\n", id, verdict, printable(match.end),
             display(match.game_seconds), match.seed, printable(match.hash));
  std::vector<Row> rows;
  for (const char* key : {"agent", "score", "timeouts", "invalid_actions", "crashed"})
    rows.push_back({key, teams[0][key], teams[1][key]});
  for (const auto& [key, value] : teams[0]["stats"].object())
    rows.push_back({key, value, teams[1]["stats"][key]});
  print_table(rows);
  print_stored_settings(
      fmt::format("Rules of {}, version {}", document["game"].text(), display(document["rules_version"])),
      document["rules"]);
  print_stored_settings("Map " + document["map"].text(), document["map_parameters"]);
  for (const Value& team : teams) {
    const std::string &error = team["error"].text(), &log = team["log"].text();
    if (error.empty() && log.empty()) continue;
    fmt::print("\n{}: {}\n", display(team["agent"]), printable(error));
    print_log(stdout, log);
  }
}

lab::Versions versions_from(const Invocation& invocation) {
  return invocation.has("--retired") ? lab::Versions::all : lab::Versions::current;
}

/// The database is open only meanwhile.
void for_each_listed_match(
    const Invocation& invocation,
    const std::function<void(const lab::ResultsReader&, const lab::MatchRecord&)>& visit) {
  const lab::ResultsReader results(invocation.text("DB"));
  const bool only_faulty = invocation.has("--faulty");
  std::vector<std::string> names;
  for (const lab::AgentRecord& known : results.agents()) {
    if (!known.retired) names.push_back(known.name);
  }
  const std::string agent = spelling_among(names, invocation.text("--agent"));
  if (!agent.empty() && std::ranges::find(names, agent) == names.end())
    throw InputError("--agent: " + unknown_name("agent", agent, names));
  const auto is_wanted = [&](const lab::TeamRecord& team) {
    return (agent.empty() || results.agent(team.agent).name == agent) && (!only_faulty || team.faulty());
  };
  results.for_each_match(
      [&](const lab::MatchRecord& match) {
        if (std::ranges::any_of(match.teams, is_wanted)) visit(results, match);
      },
      versions_from(invocation));
}

void list_stored_matches_as_json(const Invocation& invocation) {
  Spool spool;
  lab::JsonStream json([&](std::string_view text) { spool.append(text); }, JsonStyle::indented);
  json.begin_object();
  json.key("matches").begin_list();
  for_each_listed_match(invocation, [&](const lab::ResultsReader& results, const lab::MatchRecord& match) {
    json.value(stored_match_json(results, match));
  });
  json.end();
  json.end();
  print_json(spool);
}

void list_stored_matches(const Invocation& invocation) {
  constexpr std::int64_t most_listed = 10'000;
  Value::List matches;
  std::int64_t count = 0;
  for_each_listed_match(invocation, [&](const lab::ResultsReader& results, const lab::MatchRecord& match) {
    if (++count <= most_listed)
      matches.emplace_back(stored_match_json(results, match)).set("faults", match_faults_in_words(match));
  });
  if (matches.empty()) return fmt::print("No matches.\n");

  std::vector<Row> rows(1);
  for (const Value::Member& column : matches.front().object()) rows.front().emplace_back(column.key);
  for (const Value& match : matches) {
    Row& row = rows.emplace_back();
    for (const Value::Member& column : match.object()) row.push_back(column.value);
  }
  print_table(rows);
  if (count > std::ssize(matches))
    fmt::print("... and {} more; -o FILE.csv writes them all\n", count - std::ssize(matches));
}

int show_results(const Invocation& invocation) {
  const std::string output = invocation.text("--output");
  const bool is_one = invocation.has("--match");
  for (const char* filter : {"--agent", "--faulty"}) {
    if (invocation.has(filter) && (is_one || !output.empty()))
      throw InputError(fmt::format("{} is for the list; it does not go with --match or -o", filter));
  }
  if (!output.empty()) {
    output_format(invocation, {is_one ? ".hreplay" : ".csv"});
    const lab::ResultsReader results(invocation.text("DB"));
    check_distinct(results.path(), output);
    const auto is_export = [](std::string_view head) {
      // One that has been given a further column, say of marks, is the user's own work.
      const std::string_view header = trimmed(head.substr(0, head.find('\n')));
      const std::string fixed = "id,pair,round,seed,map_seed,turns,game_seconds,ending,hash,score_a,";
      return header.ends_with("_b") && (header.starts_with("a,b,result," + fixed) ||
                                        header.starts_with("a,b,result,result_b," + fixed));
    };
    is_one ? check_writable_as(output, ".hreplay")
           : check_writable_as(output, "an export of results", is_export);
    is_one ? write_file(output, rebuild_replay(invocation.registry, results, match_id_from(invocation)))
           : export_results_csv(results, versions_from(invocation), output);
    print_written(output, invocation.has("--json"));
  } else if (is_one) {
    show_stored_match(invocation);
  } else {
    invocation.has("--json") ? list_stored_matches_as_json(invocation) : list_stored_matches(invocation);
  }
  return 0;
}

}  // namespace

Command results_command() {
  return {"results",
          "List a tournament's matches, export them as CSV, or show one with its logs",
          {{"DB", "", "A tournament's database", Count::one},
           {"--match", "ID", "Show this match, with its rules and the logs of faulty agents"},
           {"--agent", "NAME", "List only this agent's matches"},
           {"--faulty", "", "List only matches with faults"},
           {"--retired", "", "Include retired versions, as NAME@VERSION"},
           {"-o,--output", "FILE", "Write all matches to a .csv file, or with --match a .hreplay file"},
           json_flag()},
          "results results.db -o results.csv",
          show_results};
}

}  // namespace holmgang::cli
