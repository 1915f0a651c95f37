#include <fmt/core.h>

#include <algorithm>

#include "cli/interruption.hpp"
#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "league/marks/appeal.hpp"

namespace holmgang::cli {
namespace {

void print_appeal(const std::vector<league::RepeatedMatch>& matches, std::int64_t differing) {
  std::vector<Row> rows{{"match", "against", "seed", "points", "again", "ends"}};
  rows.reserve(matches.size() + 1);
  for (const league::RepeatedMatch& match : matches)
    rows.push_back({match.id, match.bot, match.seed, match.points, match.points_again,
                    match.is_same ? "the same" : "otherwise"});
  print_table(rows);
  if (differing == 0) return fmt::print("All {} matches ended exactly as they did.\n", matches.size());
  fmt::print(
      "{} of {} matches ended otherwise. An agent may read the time, draw numbers without its seed, or run "
      "near its clock's limit. The stored marks stand.\n",
      differing, matches.size());
}

Value appeal_document(const std::vector<league::RepeatedMatch>& matches, bool is_same) {
  Value::List list;
  list.reserve(matches.size());
  for (const league::RepeatedMatch& match : matches) {
    list.emplace_back(Value::Object{{"id", match.id},
                                    {"bot", match.bot},
                                    {"seed", match.seed},
                                    {"points", match.points},
                                    {"points_again", match.points_again},
                                    {"same", match.is_same}});
  }
  return Value::Object{{"same", is_same}, {"matches", std::move(list)}};
}

int hear_appeal(const Invocation& invocation) {
  std::vector<league::RepeatedMatch> matches;
  const int status = run_interruptibly([&](std::optional<InterruptionGuard>& guard) {
    league::League opened(invocation.registry, invocation.text("DIR"));
    const league::Member member =
        league::members_called(opened.members(), invocation.text("STUDENT")).front();
    guard.emplace();
    matches = with_place(member.student.name, [&] {
      return league::repeat_final(opened, member.entrant, jobs_from(invocation),
                                  InterruptionGuard::throw_if_noted);
    });
  });
  if (status != 0) return status;
  const std::int64_t differing = std::ranges::count(matches, false, &league::RepeatedMatch::is_same);
  invocation.has("--json") ? print_json(appeal_document(matches, differing == 0))
                           : print_appeal(matches, differing);
  return differing == 0 ? 0 : 1;
}

}  // namespace

Command league_appeal_command() {
  return {"league appeal",
          "Play a student's final again, and compare it with the stored one",
          {league_folder_argument(), league_student_argument(Count::one), jobs_flag(), json_flag()},
          "league appeal ai101 ada@example.edu",
          hear_appeal};
}

}  // namespace holmgang::cli
