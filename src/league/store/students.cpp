#include "league/store/students.hpp"

#include <fmt/core.h>

#include <algorithm>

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

EntrantId entrant_for(Database database, StudentId id, const Student& student) {
  const bool is_alone = student.team.empty();
  Statement write(database, fmt::format("INSERT INTO entrants ({0}, name, alias) VALUES (?, ?, ?) ON "
                                        "CONFLICT ({0}) DO UPDATE SET name = excluded.name RETURNING id",
                                        is_alone ? "student" : "team"));
  const std::string alias = free_alias(database);
  return (is_alone ? write.with(id, student.name, alias) : write.with(student.team, student.team, alias))
      .only_integer();
}

}  // namespace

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

void drop_student(Database database, StudentId student) {
  Statement(database, "UPDATE students SET dropped = 1, link = NULL WHERE id = ?").with(student).run();
}

std::vector<Member> read_members(Database database) { return members_where(database, "NOT dropped"); }
std::vector<Member> read_members_and_dropped(Database database) { return members_where(database, "1"); }

EntrantNames read_names(Database database, EntrantId entrant, bool aliases) {
  Statement row(
      database,
      "SELECT e.name, alias, email, ifnull(ids, '{}') FROM entrants e LEFT JOIN students s ON s.id = "
      "student WHERE e.id = ?");
  if (!row.with(entrant).next()) throw InputError(database.path().string() + ": the database is damaged");
  const std::string name = row.text(), alias = row.text();
  if (aliases) return {name, alias};
  std::vector<std::string> marks{row.text()};
  const Value ids = parse_json(row.text());
  std::ranges::transform(ids.object(), std::back_inserter(marks),
                         [](const auto& id) { return id.value.text(); });
  for (const std::string& mark : marks) {
    if (name == mark && name.find(' ') == std::string::npos) return {name, alias};
    if (name.ends_with(" (" + mark + ")"))
      return {name, fmt::format("{}{})", name.substr(0, name.size() - mark.size() - 1), alias)};
  }
  return {name, name};
}

std::vector<Entry> read_entrants(Database database, bool aliases) {
  std::vector<Entry> roll;
  std::map<EntrantId, std::size_t> places;
  for (Member& member : read_members(database)) {
    const auto [place, is_new] = places.try_emplace(member.entrant, roll.size());
    if (is_new) {
      const auto [name, public_name] = read_names(database, member.entrant, aliases);
      roll.push_back({member.entrant, name, public_name});
    }
    roll.at(place->second).members.push_back(std::move(member));
  }
  return roll;
}

std::vector<Entry> read_former_entrants(Database database) {
  Statement row(
      database,
      "SELECT id, name, alias FROM entrants WHERE id IN (SELECT entrant FROM submissions) AND id NOT IN "
      "(SELECT entrant FROM students WHERE NOT dropped) ORDER BY id");
  std::vector<Entry> former;
  while (row.next()) former.push_back({row.integer(), row.text(), row.text()});
  return former;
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
