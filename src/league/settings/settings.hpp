#pragma once

#include <map>

#include "lab/play/batch.hpp"
#include "league/records.hpp"

// league.toml. docs/league.md has its keys.
namespace holmgang::league {

inline constexpr std::string_view settings_name = "league.toml";

struct StaffBot {
  std::string name;
  std::string agent;  ///< As on a command line. Its paths start from the league's folder.
  double marks = 0;
};

struct LeagueSettings {
  std::string title;
  std::string url;  ///< Of the site, without a last slash.
  bool aliases = false;
  lab::Conditions conditions;   ///< The game, its rules, the map, the clocks and the sandbox.
  std::vector<StaffBot> staff;  ///< At least one, weakest first.
  double working_marks = 0;     ///< For an upload that works.
  double full_marks_at = 0;     ///< The share of the points against a bot that earns all its marks.
  double rank_bonus = 0;        ///< For the first. It falls evenly to nothing for the last.
  int staff_matches = 0, peer_matches = 0, final_matches = 0;
  std::string time_zone;
  std::optional<Time> deadline;
  std::map<std::string, Time> extensions;  ///< By the name or email of a student, or the name of a team.

  /// Without the bonus.
  double most_marks() const;
  /// In the league's time zone: "2031-03-14 23:59:00 CET".
  std::string local_time(Time time) const;
};

}  // namespace holmgang::league
