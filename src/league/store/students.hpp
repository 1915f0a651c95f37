#pragma once

#include "league/store/store.hpp"

// Students, their entrants and their links.
namespace holmgang::league {

/// Without those who were dropped.
std::vector<Member> read_members(Database database);
/// Those that have a member. Each has its id, name, members, and its alias as `public_name`.
std::vector<Entry> read_entrants(Database database);

struct RosterChanges {
  std::vector<Member> added;       ///< They have no link yet.
  std::vector<Member> absent;      ///< From the roster.
  std::vector<std::string> notes;  ///< On who has a new name or team.
};

/// Makes the league's students agree with a roster. It knows one by an email, an id or else the name. Those
/// who are absent stay, unless it `drops` them, which keeps their uploads. Throws InputError.
RosterChanges enrol(Database database, const std::vector<Student>& roster, bool drops);

/// Stands for the teacher, where a link is meant.
inline constexpr StudentId the_teacher = 0;

/// Revokes the old one, and returns the token, which is stored only as a hash.
std::string issue_link(Database database, StudentId student);
std::optional<Holder> read_holder(Database database, std::string_view token);

}  // namespace holmgang::league
