#include "server/tournaments.hpp"

#include <charconv>

#include "holmgang/app/messages.hpp"
#include "holmgang/core/text.hpp"
#include "lab/report/tournament_report.hpp"
#include "lab/store/schema.hpp"
#include "lab/tournament/rebuilt_replay.hpp"

namespace holmgang::server {
namespace {

constexpr std::int64_t results_per_page = 50;

lab::ResultsReader open_tournament(const Library& library, const std::string& name) {
  const std::filesystem::path file = library.find(name, "");
  if (!lab::is_results_file(file)) throw HttpError(404, in_quotes(name) + " is not a results database");
  return lab::ResultsReader(file);
}

/// Which matches a person wants to choose from. Agent 0 stands for any.
struct ResultFilter {
  lab::AgentId agent = 0, opponent = 0;
  std::optional<double> points;  ///< Of `agent`, or without one of the first team.

  bool admits(const lab::ResultRecord& match) const {
    const auto seen_from = [&](lab::AgentId one, lab::AgentId other, double result) {
      return (agent == 0 || agent == one) && (opponent == 0 || opponent == other) &&
             points.value_or(result) == result;
    };
    return seen_from(match.a, match.b, match.result) ||
           ((agent != 0 || opponent != 0) && seen_from(match.b, match.a, match.result_b));
  }
};

Value listed_match(const lab::ResultsReader& results, lab::MatchId id) {
  const lab::MatchRecord match = results.match(id);
  Value::List teams;
  for (const lab::TeamRecord& team : match.teams) {
    teams.emplace_back(Value::Object{
        {"name", results.agent(team.agent).label()}, {"score", team.score}, {"faulty", team.faulty()}});
  }
  return Value::Object{{"id", id},
                       {"teams", teams},
                       {"result", match.result},
                       {"result_b", match.result_b},
                       {"end", match.end},
                       {"game_seconds", match.game_seconds}};
}

}  // namespace

Value list_tournaments(const Library& library) {
  Value::List files = library.list("").list();
  std::erase_if(files, [&](const Value& file) {
    return !lab::is_results_file(library.folder() / file["name"].text());
  });
  return files;
}

Value list_results(const Library& library, const Value& request) {
  const lab::ResultsReader results = open_tournament(library, request["name"].text());
  const std::int64_t known = std::ssize(results.agents());
  ResultFilter filter{whole_number_in(request, "agent", 0, known),
                      whole_number_in(request, "opponent", 0, known)};
  if (!request["points"].is_null()) filter.points = request["points"].number();
  const std::int64_t first = whole_number_in(request, "page", 0, 1'000'000'000) * results_per_page;

  Value::List agents, matches;
  for (const lab::AgentRecord& agent : results.agents()) {
    if (!agent.retired) agents.emplace_back(Value::Object{{"id", agent.id}, {"name", agent.name}});
  }
  std::int64_t count = 0;
  results.for_each_result([&](const lab::ResultRecord& match) {
    if (!filter.admits(match)) return;
    if (count >= first && count < first + results_per_page)
      matches.push_back(listed_match(results, match.id));
    ++count;
  });
  return Value::Object{{"game", results.tournament().game},
                       {"agents", agents},
                       {"count", count},
                       {"pages", (count + results_per_page - 1) / results_per_page},
                       {"matches", matches}};
}

std::string report_of(const Library& library, const std::string& name) {
  std::string page;
  lab::write_tournament_page(open_tournament(library, name), {},
                             [&](std::string_view text) { page += text; });
  return page;
}

ReplaySource source_named(const Library& library, const std::string& name) {
  const std::size_t slash = name.find('/');
  if (slash != std::string::npos) {
    lab::MatchId id = 0;
    const char* const end = name.data() + name.size();
    const auto [rest, error] = std::from_chars(name.data() + slash + 1, end, id);
    if (error == std::errc() && rest == end) return {library.find(name.substr(0, slash), ""), id};
  }
  return {library.find(name, replay_extension)};
}

Replay replay_named(const Registry& registry, const Library& library, const std::string& name) {
  const auto [file, match] = source_named(library, name);
  if (!match) return Replay::load(file);
  return Replay::decode(lab::rebuild_replay(registry, open_tournament(library, file.filename()), *match));
}

}  // namespace holmgang::server
