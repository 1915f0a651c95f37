#include "cli/grade_table.hpp"
#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"

namespace holmgang::cli {
namespace {

int grade_league(const Invocation& invocation) {
  const league::League opened(invocation.registry, invocation.text("DIR"));
  if (invocation.has("--output")) write_grades(opened, invocation.text("--output"));
  print_grades(opened, invocation.has("--json"));
  if (invocation.has("--output") && !invocation.has("--json"))
    print_written(invocation.text("--output"), false);
  return 0;
}

}  // namespace

Command league_grades_command() {
  return {"league grades",
          "Give each student's status, rating and mark",
          {league_folder_argument(), {"-o,--output", "FILE", "Write them as CSV too"}, json_flag()},
          "league grades ai101 -o grades.csv",
          grade_league};
}

}  // namespace holmgang::cli
