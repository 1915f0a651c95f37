#pragma once

#include "league/store/students.hpp"

namespace holmgang::league {

struct RosterChanges {
  std::vector<Member> added;       ///< They have no link yet.
  std::vector<Member> absent;      ///< From the roster.
  std::vector<std::string> notes;  ///< On what has changed for the others.
};

/// Makes the league's students agree with a roster. It knows one by an email, an id or else the name. What
/// the roster leaves unsaid stays, and so do absent students, unless it `drops` them. No upload is removed.
/// Throws InputError.
RosterChanges enrol(Database database, const Roster& roster, bool drops);

}  // namespace holmgang::league
