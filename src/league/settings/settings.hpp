#pragma once

#include "lab/tournament/match_settings.hpp"
#include "league/intake/archive.hpp"
#include "league/records.hpp"

// league.toml. docs/league.md has its keys.
namespace holmgang::league {

inline constexpr std::string_view settings_name = "league.toml";

inline constexpr const char* default_url = "http://127.0.0.1:8737";

/// Whether `who` is the student's name or email, or the name of their team.
bool is_called(const Student& student, const std::string& who);
/// One of the first two teams. Throws InputError, also if the teams have no roles.
int role_named(const lab::MatchSettings& settings, const std::string& name);
/// Without a last slash. Throws InputError unless a link can start with it.
std::string site_address(std::string url);

struct StaffBot {
  std::string name;
  double marks = 0;
  AgentSpec agent;
  Files files;         ///< Of a program, with its agent.toml.
  std::string digest;  ///< Of all that decides how it plays.
};

struct Extension {
  std::string who;  ///< As for `is_called`.
  Time deadline;
  std::string origin;
};

struct LeagueSettings {
  std::string title;
  std::string url;  ///< Of the site, without a last slash.
  bool aliases = false;
  std::int64_t quota = 0;  ///< In bytes, for each entrant.

  lab::Conditions conditions;  ///< The game, its rules, the map, the clocks and the sandbox.
  lab::MatchSettings resolved;
  std::vector<AgentSpec> other_teams;  ///< A task's, after the first two.
  std::optional<int> role;             ///< The team that entrants always play. Without it they swap sides.
  std::string terms;                   ///< A digest of those four. Only matches on these terms count.
  std::string setup;                   ///< A digest of the terms and the packages: what a trial depends on.

  std::vector<StaffBot> staff;  ///< At least one, weakest first.
  double full_marks_at = 0;     ///< The share of the points against a bot that earns all its marks.
  double rank_bonus = 0;        ///< For the first. It falls evenly to nothing for the last.
  int staff_pairs = 0, peer_pairs = 0, final_pairs = 0;

  std::string time_zone = "UTC";
  std::optional<Time> deadline;
  std::vector<Extension> extensions;

  /// The latest that any of them has.
  std::optional<Time> deadline_of(const std::vector<Member>& members) const;
  /// With each bot.
  int pairs_with_staff(MatchKind kind) const { return kind == MatchKind::final ? final_pairs : staff_pairs; }
  /// Null if none has this digest.
  const StaffBot* staff_bot(const std::string& digest) const;
  /// The place in `staff` of the bot whose rating is fixed.
  std::size_t anchor() const { return (staff.size() - 1) / 2; }
  /// Without the bonus.
  double most_marks() const;
  /// In the league's time zone: "2031-03-14 23:59:00 CET".
  std::string local_time(Time time) const;
};

/// Of a league.toml in `folder`. `sources` gets the other files and folders that it reads, also if it throws
/// InputError, which has the file and line.
LeagueSettings parse_settings(const Registry& registry, const std::filesystem::path& folder,
                              std::string_view text, std::vector<std::filesystem::path>& sources);

}  // namespace holmgang::league
