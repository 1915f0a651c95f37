#include "cli/league_options.hpp"

#include "cli/output.hpp"

namespace holmgang::cli {

Argument league_folder_argument() { return {"DIR", "", "The league's folder", Count::one}; }

Argument league_student_argument(Count count) {
  return {"STUDENT", "", "A student's name or email, or a team's name", count};
}

league::Roster roster_from(const std::string& file) {
  league::Roster roster = league::read_roster(file);
  for (const std::string& note : roster.notes) print_note(note);
  return roster;
}

league::RefereeOptions referee_options_from(const Invocation& invocation) {
  return {.jobs = jobs_from(invocation), .ray = ray_options_from(invocation)};
}

}  // namespace holmgang::cli
