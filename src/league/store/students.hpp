#pragma once

#include "league/store/store.hpp"

// Students, their entrants and their links.
namespace holmgang::league {

/// Without those who were dropped.
std::vector<Member> read_members(Database database);
std::vector<Member> read_members_and_dropped(Database database);
/// Those that have a member. Each has its id, names and members.
std::vector<Entry> read_entrants(Database database, bool aliases);
/// Those that have uploads, and no member any more. Each has its id and names.
std::vector<Entry> read_former_entrants(Database database);

struct EntrantNames {
  std::string name, public_name;
};
/// Even without `aliases`, the alias stands in for an email or an id that is part of the name.
EntrantNames read_names(Database database, EntrantId entrant, bool aliases);

/// Adds or changes the student, and the entrant that they play for.
Member write_member(Database database, StudentId id, const Student& student);
/// Revokes their link too.
void drop_student(Database database, StudentId student);

/// Stands for the teacher, where a link is meant.
inline constexpr StudentId the_teacher = 0;

/// Revokes the old one, and returns the token, which is stored only as a hash.
std::string issue_link(Database database, StudentId student);
std::optional<Holder> read_holder(Database database, std::string_view token);

}  // namespace holmgang::league
