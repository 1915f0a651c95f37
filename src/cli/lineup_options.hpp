#pragma once

#include "cli/command.hpp"
#include "lab/roster/lineup.hpp"
#include "lab/tournament/schedule.hpp"

// A tournament's entrants, as its command line names them, and what the organiser is told of them.
namespace holmgang::cli {

/// Stops if an InterruptionGuard notes a signal. `trial_settings` are as in LineupOptions.
lab::Lineup lineup_from(const Invocation& invocation, const lab::Conditions& conditions,
                        const std::vector<std::string>& agents, const Settings& trial_settings = {});

/// Says who is skipped, and which files are left behind. Throws InputError if the format cannot do without
/// one.
void comment_on_lineup(const Invocation& invocation, const lab::Lineup& lineup, lab::TournamentFormat format);

Value skipped_json(const std::vector<lab::SkippedAgent>& skipped);

/// Copies what agents wrote into their snapshots to a new folder beside the database, and says so.
void keep_written_files(const lab::Lineup& lineup, std::filesystem::path database);

/// "a, b, c, ..."
std::string first_few(const std::vector<std::string>& names);

}  // namespace holmgang::cli
