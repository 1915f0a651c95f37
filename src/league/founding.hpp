#pragma once

#include "league/league.hpp"
#include "league/settings/first_settings.hpp"
#include "league/store/enrolment.hpp"

// What the teacher does to a league's folder and its students.
namespace holmgang::league {

/// Makes the folder, for its owner alone, and returns the teacher's link. A map file is copied into it.
/// Throws InputError if it holds a league's file already. After any failure it holds none.
std::string found_league(const Registry& registry, const std::filesystem::path& folder, LeaguePlan plan,
                         const Roster& roster);

struct Enrolment {
  RosterChanges changes;
  std::filesystem::path
      links;  ///< A new file, with those of the added students alone. Empty if there are none.
};

/// As `enrol`.
Enrolment update_roster(League& league, const Roster& roster, bool drops);

/// Revokes the old one, and returns the new link.
std::string renew_link(League& league, StudentId student);

}  // namespace holmgang::league
