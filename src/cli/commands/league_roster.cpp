#include <fmt/core.h>

#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "league/founding.hpp"

namespace holmgang::cli {
namespace {

Value::List names_among(const std::vector<league::Member>& members) {
  Value::List names;
  names.reserve(members.size());
  for (const league::Member& member : members) names.emplace_back(member.student.name);
  return names;
}

int update_league_roster(const Invocation& invocation) {
  league::League opened(invocation.registry, invocation.text("DIR"));
  const bool drops = invocation.has("--drop");
  const auto [changes, links] = league::update_roster(opened, roster_from(invocation.text("CSV")), drops);
  if (invocation.has("--json")) {
    print_json(Value::Object{{"added", names_among(changes.added)},
                             {"absent", names_among(changes.absent)},
                             {"links", links.empty() ? Value() : Value(links.string())}});
    return 0;
  }
  for (const std::string& note : changes.notes) fmt::print("{}\n", printable(note));
  fmt::print("Added {}.\n", counted(std::ssize(changes.added), "student"));
  if (!links.empty()) fmt::print("Their links are in {}.\n", printable(links.string()));
  if (changes.absent.empty()) return 0;
  if (!drops) {
    fmt::print("Kept {} whom this roster lacks; --drop takes them out.\n",
               counted(std::ssize(changes.absent), "student"));
    return 0;
  }
  for (const league::Member& member : changes.absent)
    fmt::print("Dropped {}.\n", printable(member.student.name));
  return 0;
}

}  // namespace

Command league_roster_command() {
  return {"league roster",
          "Add late students to a league, and take over changed names and teams",
          {league_folder_argument(),
           {"CSV", "", "The whole class, or only the new students", Count::one},
           {"--drop", "", "Take out those whom the file lacks. Their uploads are kept"},
           json_flag()},
          "league roster ai101 class.csv",
          update_league_roster};
}

}  // namespace holmgang::cli
