#include "league/store/students.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "holmgang/core/text.hpp"
#include "league/digest.hpp"
#include "league/store/aliases.hpp"

namespace holmgang::league {
namespace {

std::vector<Member> members_where(Database database, const char* condition) {
  Statement row(database, fmt::format("SELECT s.id, entrant, s.name, email, ids, team FROM students s JOIN "
                                      "entrants e ON e.id = entrant WHERE {} ORDER BY s.id",
                                      condition));
  std::vector<Member> members;
  while (row.next()) {
    Member& member = members.emplace_back(Member{row.integer(), row.integer(), {row.text(), row.text()}});
    const Value ids = parse_json(row.text());
    for (const auto& [heading, id] : ids.object()) member.student.ids[heading] = id.text();
    member.student.team = row.text();
  }
  return members;
}

/// What tells a student from others, apart from the name.
std::vector<std::string> identifiers_of(const Student& student) {
  std::vector<std::string> identifiers;
  identifiers.reserve(student.ids.size() + 1);
  if (!student.email.empty()) identifiers.push_back(lower_case(student.email));
  for (const auto& [heading, id] : student.ids) identifiers.push_back(fmt::format("{}\n{}", heading, id));
  return identifiers;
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
  const auto look_up = [&](std::size_t i, const std::multimap<std::string, const Member*>& index,
                           const std::string& key) {
    if (found[i] != nullptr || index.count(key) != 1) return;
    if (const Member* member = index.find(key)->second; taken.insert(member).second) found[i] = member;
  };
  for (std::size_t i = 0; i < roster.size(); ++i) {
    for (const std::string& identifier : identifiers_of(roster[i])) look_up(i, by_identifier, identifier);
  }
  for (std::size_t i = 0; i < roster.size(); ++i) look_up(i, by_name, roster[i].name);
  return found;
}

EntrantId entrant_for(Database database, StudentId id, const Student& student) {
  const bool is_alone = student.team.empty();
  Statement write(database, fmt::format("INSERT INTO entrants ({0}, name, alias) VALUES (?, ?, ?) ON "
                                        "CONFLICT ({0}) DO UPDATE SET name = excluded.name RETURNING id",
                                        is_alone ? "student" : "team"));
  const std::string alias = free_alias(database);
  return (is_alone ? write.with(id, student.name, alias) : write.with(student.team, student.team, alias))
      .only_integer();
}

Member write_member(Database database, StudentId id, const Student& student) {
  Value ids = Value::Object{};
  for (const auto& [heading, value] : student.ids) ids.set(heading, value);
  const EntrantId entrant = entrant_for(database, id, student);
  Statement(
      database,
      "INSERT INTO students (id, entrant, name, email, ids) VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) DO "
      "UPDATE SET entrant = ?2, name = ?3, email = ?4, ids = ?5, dropped = 0")
      .with(id, entrant, student.name, student.email, to_json(ids))
      .run();
  return {id, entrant, student};
}

void note_changes(const Student& before, const Student& after, std::vector<std::string>& notes) {
  if (before.name != after.name)
    notes.push_back(fmt::format("{} is now called {}.", before.name, after.name));
  if (before.email != after.email)
    notes.push_back(fmt::format("{} now has the email {}.", after.name, in_quotes(after.email)));
  if (before.team == after.team) return;
  notes.push_back(fmt::format("{} now plays {}. Earlier uploads stay with the entrant {}.", after.name,
                              after.team.empty() ? "alone" : "in " + after.team,
                              in_quotes(before.team.empty() ? before.name : before.team)));
}

}  // namespace

std::vector<Member> read_members(Database database) { return members_where(database, "NOT dropped"); }

std::vector<Entry> read_entrants(Database database) {
  std::vector<Entry> roll;
  std::map<EntrantId, std::size_t> places;
  Statement names(database, "SELECT name, alias FROM entrants WHERE id = ?");
  for (Member& member : read_members(database)) {
    const auto [place, is_new] = places.try_emplace(member.entrant, roll.size());
    if (is_new && names.with(member.entrant).next())
      roll.push_back({member.entrant, names.text(), names.text()});
    roll.at(place->second).members.push_back(std::move(member));
  }
  return roll;
}

RosterChanges enrol(Database database, const std::vector<Student>& roster, bool drops) {
  const std::vector<Member> known = members_where(database, "1");
  std::map<StudentId, Member> absent;
  for (const Member& member : read_members(database)) absent[member.id] = member;
  const std::vector<const Member*> found = recognise(roster, known);
  RosterChanges changes;
  StudentId last = known.empty() ? 0 : known.back().id;
  for (std::size_t i = 0; i < roster.size(); ++i) {
    const Member member = write_member(database, found[i] != nullptr ? found[i]->id : ++last, roster[i]);
    if (absent.erase(member.id) == 0) changes.added.push_back(member);
    if (found[i] != nullptr) note_changes(found[i]->student, roster[i], changes.notes);
  }
  for (const auto& [id, member] : absent) {
    changes.absent.push_back(member);
    if (drops)
      Statement(database, "UPDATE students SET dropped = 1, link = NULL WHERE id = ?").with(id).run();
  }
  Statement twice(database, "SELECT name FROM students WHERE NOT dropped GROUP BY name HAVING count(*) > 1");
  if (twice.next())
    throw InputError(
        fmt::format("two students would be called {}; give a roster that has both", in_quotes(twice.text())));
  note_revision(database);
  return changes;
}

std::string issue_link(Database database, StudentId student) {
  std::string token = new_token();
  if (student == the_teacher) {
    Statement(database, "UPDATE league SET teacher_link = ?").with(digest_of(token)).run();
  } else {
    Statement(database, "UPDATE students SET link = ? WHERE id = ?").with(digest_of(token), student).run();
  }
  return token;
}

std::optional<Holder> read_holder(Database database, std::string_view token) {
  const std::string hash = digest_of(token);
  if (Statement(database, "SELECT count(*) FROM league WHERE teacher_link = ?").with(hash).only_integer() > 0)
    return Holder{.is_teacher = true, .name = "Teacher"};
  Statement row(database, "SELECT id, entrant, name FROM students WHERE link = ?");
  if (!row.with(hash).next()) return std::nullopt;
  return Holder{false, row.integer(), row.integer(), row.text()};
}

}  // namespace holmgang::league
