#pragma once

#include <array>
#include <chrono>
#include <optional>

#include "holmgang/ai/estimate.hpp"
#include "holmgang/engine/result.hpp"
#include "league/intake/roster.hpp"

// What a league tells the site and the commands. An entrant is a team, or a student who has none.
namespace holmgang::league {

using Time = std::chrono::sys_seconds;
// Each counts from 1, and zero stands for none.
using StudentId = std::int64_t;
using EntrantId = std::int64_t;
using SubmissionId = std::int64_t;
using MatchId = std::int64_t;

struct Member {
  StudentId id = 0;
  EntrantId entrant = 0;
  Student student;
};

/// Whose link it is. The teacher has no student and no entrant.
struct Holder {
  bool is_teacher = false;
  StudentId student = 0;
  EntrantId entrant = 0;
  std::string name;
};

enum class Trial : std::uint8_t {
  waiting,
  works,
  broken,
  skipped  ///< A later upload has made its trial needless.
};
constexpr auto names_of(Trial /*unused*/) { return std::array{"waiting", "works", "broken", "skipped"}; }

struct Submission {
  SubmissionId id = 0;
  EntrantId entrant = 0;
  int number = 0;  ///< Among the entrant's, from 1.
  Time time;
  std::string name;    ///< Of the file that was handed in.
  std::string sender;  ///< The student's name. Empty if the teacher imported it.
  std::int64_t bytes = 0;
  bool is_late = false;     ///< It is kept and tried, but does not count. An import is never late.
  bool is_playing = false;  ///< It is the last working one that counts.
  Trial trial = Trial::waiting;
  /// Why it is broken. Of one that works: its faults in the trial, if it had any.
  std::string error;
  std::string log;          ///< The compiler's or the program's, if there is an `error`.
  MatchId trial_match = 0;  ///< None if it did not build.
};

enum class Status : std::uint8_t {
  ok,       ///< An upload that counts works.
  broken,   ///< None works, and one was tried.
  missing,  ///< None has been tried. See `is_waiting`.
};
constexpr auto names_of(Status /*unused*/) { return std::array{"ok", "broken", "missing"}; }

/// Of the upload that plays, against one staff bot.
struct StaffResult {
  std::string bot;
  int matches = 0, wanted = 0;
  double points = 0;  ///< A draw is half a point.
  double marks = 0, most_marks = 0;
  std::vector<MatchId> played;  ///< Two for each map.
};

/// An entrant's row in the roll.
struct Entry {
  EntrantId id = 0;
  std::string name;
  std::string public_name;  ///< For classmates and visitors: the alias, if the league uses them.
  std::vector<Member> members;
  std::optional<Time> deadline;  ///< With any extension.
  Status status = Status::missing;
  bool is_waiting = false;  ///< An upload that counts still needs its trial.
  int submissions = 0;
  std::optional<Submission> latest, playing;  ///< Without their logs.
  std::optional<ai::Estimate> elo;
  int rank = 0;                    ///< Among the entrants, or zero without a rating.
  std::vector<StaffResult> staff;  ///< Of the final if `is_final`, and else of the matches so far.
  double bonus = 0;
  std::optional<double> mark;  ///< With the bonus. None until it has met each staff bot; 0 if none works.
  bool is_final = false;       ///< Otherwise the mark is provisional.
};

/// A row of the leaderboard.
struct Standing {
  EntrantId entrant = 0;  ///< None for a staff bot.
  std::string name, public_name;
  int rank = 0;  ///< Among the entrants. Zero for a staff bot.
  ai::Estimate elo;
  std::int64_t matches = 0;
  double points = 0;
};

/// How the league stood at one moment.
struct Overview {
  std::vector<Entry> roll;          ///< In the roster's order.
  std::vector<Standing> standings;  ///< Best first, with the staff bots.
  std::vector<Submission> queue;    ///< Those that need a trial, oldest first, without logs.
  std::int64_t matches_played = 0, matches_missing = 0;  ///< Of ranked play and the finals that are due.

  /// Null if there is no such entrant.
  const Entry* entry(EntrantId id) const;
};

enum class MatchKind : std::uint8_t { trial, ranked, final };
constexpr auto names_of(MatchKind /*unused*/) { return std::array{"trial", "ranked", "final"}; }

struct Side {
  EntrantId entrant = 0;  ///< None for a staff bot.
  SubmissionId submission = 0;
  int number = 0;  ///< Of the submission.
  std::string name, public_name;
  double points = 0, score = 0;
  Faults faults;
  std::string error;  ///< It may quote the entrant's code, so it is for them and the teacher alone.
};

struct MatchSummary {
  MatchId id = 0;
  MatchKind kind = MatchKind::ranked;
  Time time;
  std::array<Side, 2> sides;  ///< Teams 0 and 1 of the replay.
  std::string end;
  double game_seconds = 0;
};

}  // namespace holmgang::league
