#include <fmt/core.h>

#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "league/founding.hpp"

namespace holmgang::cli {
namespace {

int renew_league_links(const Invocation& invocation) {
  if (invocation.has("STUDENT") == invocation.has("--teacher"))
    throw InputError("name a student, or else give --teacher");
  league::League opened(invocation.registry, invocation.text("DIR"));
  const std::vector<league::Member> members =
      invocation.has("--teacher") ? std::vector{league::Member{league::the_teacher, 0, {"Teacher"}}}
                                  : league::members_called(opened.members(), invocation.text("STUDENT"));
  const bool revokes = invocation.has("--revoke");
  Value::List links;
  std::vector<Row> rows;
  for (const league::Member& member : members) {
    // A link that nobody is told is as good as none.
    const std::string link = league::renew_link(opened, member.id);
    links.emplace_back(
        Value::Object{{"name", member.student.name}, {"link", revokes ? Value() : Value(link)}});
    rows.push_back({member.student.name, revokes ? "has no link now" : link});
  }
  invocation.has("--json") ? print_json(Value::Object{{"links", links}}) : print_table(rows);
  return 0;
}

}  // namespace

Command league_link_command() {
  return {"league link",
          "Revoke a private link, and print a new one",
          {league_folder_argument(),
           league_student_argument(Count::optional),
           {"--teacher", "", "Your own link, in place of a student's"},
           {"--revoke", "", "Give no new one"},
           json_flag()},
          "league link ai101 ada@example.edu",
          renew_league_links};
}

}  // namespace holmgang::cli
