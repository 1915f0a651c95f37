#include "league/store/enrolment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "holmgang/core/text.hpp"
#include "league/store/submissions.hpp"

namespace holmgang::league {
namespace {

/// What tells a student from others, apart from the name.
std::vector<std::string> identifiers_of(const Student& student) {
  std::vector<std::string> identifiers;
  identifiers.reserve(student.ids.size() + 1);
  if (!student.email.empty()) identifiers.push_back(lower_case(student.email));
  for (const auto& [heading, id] : student.ids) identifiers.push_back(fmt::format("{}\n{}", heading, id));
  return identifiers;
}

bool have_other_ids(const Student& one, const Student& other) {
  return std::ranges::any_of(one.ids, [&](const auto& id) {
    return other.ids.contains(id.first) && other.ids.at(id.first) != id.second;
  });
}

bool have_other_emails(const Student& one, const Student& other) {
  return !one.email.empty() && !other.email.empty() && lower_case(one.email) != lower_case(other.email);
}

/// For each of the roster, the member that it is, or null. An identifier that several share tells nothing.
std::vector<const Member*> recognise(const std::vector<Student>& roster, const std::vector<Member>& known) {
  std::multimap<std::string, const Member*> by_identifier, by_name;
  for (const Member& member : known) {
    for (const std::string& identifier : identifiers_of(member.student))
      by_identifier.emplace(identifier, &member);
    by_name.emplace(member.student.name, &member);
  }
  std::vector<const Member*> found(roster.size());
  std::set<const Member*> taken;
  const auto take = [&](std::size_t i, const Member* member) {
    if (found[i] == nullptr && taken.insert(member).second) found[i] = member;
  };
  for (std::size_t i = 0; i < roster.size(); ++i) {
    for (const std::string& identifier : identifiers_of(roster[i])) {
      if (by_identifier.count(identifier) == 1) take(i, by_identifier.find(identifier)->second);
    }
  }
  // Among newcomers alone, another email is a namesake's. In the class's own list, it is a correction.
  const bool lists_the_class = 2 * taken.size() >= known.size();
  for (std::size_t i = 0; i < roster.size(); ++i) {
    if (by_name.count(roster[i].name) != 1) continue;
    const Member* member = by_name.find(roster[i].name)->second;
    if (!have_other_ids(member->student, roster[i]) &&
        (lists_the_class || !have_other_emails(member->student, roster[i])))
      take(i, member);
  }
  return found;
}

Student updated_student(Student before, Student listed, bool has_teams) {
  if (listed.email.empty()) listed.email = before.email;
  if (!has_teams) listed.team = before.team;
  listed.ids.merge(before.ids);
  return listed;
}

void note_changes(const Student& before, const Student& after, std::vector<std::string>& notes) {
  if (before.name != after.name)
    notes.push_back(fmt::format("{} is now called {}.", before.name, after.name));
  if (before.email != after.email)
    notes.push_back(fmt::format("{} now has the email {}.", after.name, in_quotes(after.email)));
  if (have_other_ids(before, after)) notes.push_back(fmt::format("{} now has another id.", after.name));
  if (before.team != after.team)
    notes.push_back(
        fmt::format("{} now plays {}.", after.name, after.team.empty() ? "alone" : "in " + after.team));
}

/// Uploads follow an entrant whose members have all gone to one that has none: a team under a new name, or
/// students who have teamed up.
void pass_uploads_on(Database database, const std::vector<Member>& before, std::vector<std::string>& notes) {
  std::map<StudentId, EntrantId> now;
  for (const Member& member : read_members(database)) now[member.id] = member.entrant;
  std::map<EntrantId, std::set<EntrantId>> destinations;
  for (const Member& member : before) {
    if (now.contains(member.id)) destinations[member.entrant].insert(now[member.id]);
  }
  const auto has_uploads = [&](EntrantId entrant) {
    return !read_submissions(database, entrant, Logs::without).empty();
  };
  const auto name_of = [&](EntrantId entrant) {
    return in_quotes(read_names(database, entrant, false).name);
  };
  std::map<EntrantId, std::vector<EntrantId>> heirs;
  for (const auto& [entrant, others] : destinations) {
    if (others == std::set{entrant} || !has_uploads(entrant)) continue;
    const bool is_inherited = others.size() == 1 && !has_uploads(*others.begin());
    if (is_inherited) heirs[*others.begin()].push_back(entrant);
    notes.push_back(
        is_inherited
            ? fmt::format("The uploads of {} pass to {}.", name_of(entrant), name_of(*others.begin()))
            : fmt::format("The uploads of {} no longer count for those who left it.", name_of(entrant)));
  }
  for (const auto& [heir, entrants] : heirs) move_submissions(database, entrants, heir);
}

}  // namespace

RosterChanges enrol(Database database, const Roster& roster, bool drops) {
  const std::vector<Member> known = read_members_and_dropped(database), before = read_members(database);
  std::map<StudentId, Member> absent;
  for (const Member& member : before) absent[member.id] = member;
  const std::vector<const Member*> found = recognise(roster.students, known);
  RosterChanges changes;
  StudentId last = known.empty() ? 0 : known.back().id;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Student& listed = roster.students[i];
    const Member member = found[i] == nullptr
                              ? write_member(database, ++last, listed)
                              : write_member(database, found[i]->id,
                                             updated_student(found[i]->student, listed, roster.has_teams));
    if (absent.erase(member.id) == 0) changes.added.push_back(member);
    if (found[i] != nullptr) note_changes(found[i]->student, member.student, changes.notes);
  }
  for (const auto& [id, member] : absent) {
    changes.absent.push_back(member);
    if (drops) drop_student(database, id);
  }
  Statement twice(database, "SELECT name FROM students WHERE NOT dropped GROUP BY name HAVING count(*) > 1");
  if (twice.next())
    throw InputError(fmt::format("two students would be called {}; give the whole class's roster",
                                 in_quotes(twice.text())));
  pass_uploads_on(database, before, changes.notes);
  note_revision(database);
  return changes;
}

}  // namespace holmgang::league
