#pragma once

#include "cli/lab_options.hpp"
#include "league/play/referee.hpp"

// What the commands of `league` share. Each has a DIR.
namespace holmgang::cli {

Argument league_folder_argument();
Argument league_student_argument(Count count);
/// It prints the notes on the file.
league::Roster roster_from(const std::string& file);
/// For a command `with_runner_flags`.
league::RefereeOptions referee_options_from(const Invocation& invocation);

}  // namespace holmgang::cli
