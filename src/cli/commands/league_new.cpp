#include <fmt/core.h>

#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/task_options.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/programs/command_line.hpp"
#include "league/founding.hpp"

namespace holmgang::cli {
namespace {

int make_league(const Invocation& invocation) {
  league::LeaguePlan plan{{{invocation.registry.game(invocation.text("GAME")).name}},
                          invocation.text("--task"),
                          invocation.text("--role"),
                          invocation.text("--deadline"),
                          invocation.text("--url")};
  apply_match_options(invocation, plan.spec);
  const league::Roster roster = roster_from(invocation.text("--roster"));
  const std::filesystem::path folder = invocation.text("DIR");
  const std::string teachers_link = league::found_league(invocation.registry, folder, plan, roster);
  const std::string settings = folder / league::settings_name, links = folder / league::links_name;
  if (invocation.has("--json")) {
    print_json(Value::Object{{"settings", settings},
                             {"links", links},
                             {"students", roster.students.size()},
                             {"teacher_link", teachers_link}});
    return 0;
  }
  fmt::print("Made a league of {}.\n", counted(std::ssize(roster.students), "student"));
  print_table({{settings, "the rules, the staff bots, the marks and the deadline"},
               {links, "each student's private link, for a mail merge"}},
              "  ");
  fmt::print(
      "Your own link, which is shown only now: {0}\nNext: {1} league serve {2}, or {1} league import {2} "
      "ZIP\n",
      teachers_link, invocation.program, printable(shell_quoted(folder.string())));
  return 0;
}

}  // namespace

Command league_new_command() {
  return {"league new",
          "Make a league for a class",
          {league_folder_argument(),
           {"GAME", "", "See `holmgang list games`", Count::one},
           {"--roster", "CSV", "The class, as a course system or a spreadsheet exports it", Count::one},
           {"--deadline", "TIME", "As in '2031-03-14 23:59 Europe/Oslo'"},
           {"--url", "URL", "Where students will reach the site, for their links"},
           task_flag("Take the rules and the kind of map from a task"),
           {"--role", "TEAM", "Where teams have roles, the one that students play; by default both"},
           map_flag(),
           set_flag("Set a rule, or with map.KEY a parameter of the map"),
           config_flag(),
           json_flag()},
          "league new ai101 steal-tower --roster class.csv",
          make_league};
}

}  // namespace holmgang::cli
