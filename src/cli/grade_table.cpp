#include "cli/grade_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/output.hpp"
#include "holmgang/core/files.hpp"
#include "league/teachers_files.hpp"

namespace holmgang::cli {
namespace {

struct GradedStudent {
  const league::Member* member;
  const league::Entry* entry;
};

std::vector<GradedStudent> graded_students(const league::Overview& overview) {
  std::vector<GradedStudent> students;
  for (const league::Entry& entry : overview.roll) {
    for (const league::Member& member : entry.members) students.push_back({&member, &entry});
  }
  std::ranges::sort(students, {}, [](const GradedStudent& student) { return student.member->id; });
  return students;
}

std::string note_on(const league::Entry& entry) {
  if (entry.is_waiting) return "an upload waits for its trial";
  if (!entry.latest || entry.latest->is_playing) return "";
  if (entry.latest->is_late) return "the last upload is late";
  return "the last upload is broken: " + entry.latest->error.substr(0, entry.latest->error.find('\n'));
}

Value::Object grade_of(const GradedStudent& graded, const league::LeagueSettings& settings) {
  const league::Entry& entry = *graded.entry;
  const league::Student& student = graded.member->student;
  const auto elo = [&](double ai::Estimate::* part) {
    return entry.elo ? Value(std::lround(*entry.elo.*part)) : Value();
  };
  return {{"name", student.name},
          {"email", student.email},
          {"team", student.team},
          {"status", name_of(entry.status)},
          {"mark", entry.mark ? Value(*entry.mark) : Value()},
          {"final", entry.is_final},
          {"bonus", entry.bonus},
          {"elo", elo(&ai::Estimate::value)},
          {"low", elo(&ai::Estimate::low)},
          {"high", elo(&ai::Estimate::high)},
          {"rank", entry.rank > 0 ? Value(entry.rank) : Value()},
          {"upload", entry.playing ? Value(entry.playing->number) : Value()},
          {"uploaded", entry.playing ? Value(settings.local_time(entry.playing->time)) : Value()},
          {"note", note_on(entry)}};
}

void warn_of_open_marks(const league::Overview& overview) {
  if (!overview.queue.empty() || overview.matches_missing > 0) {
    print_warning(fmt::format("{} and about {} matches are missing; `holmgang league run` plays them",
                              counted(std::ssize(overview.queue), "trial"), overview.matches_missing));
  }
  if (!std::ranges::all_of(overview.roll, &league::Entry::is_final))
    print_note(
        "marks are provisional until the final, which comes after the deadline, or with `league run "
        "--final`");
}

void print_grade_table(const std::vector<GradedStudent>& students, const league::LeagueSettings& settings) {
  std::vector<Row> rows{{"name", "status", "rank", "elo", "95% low", "high",
                         fmt::format("mark of {}", settings.most_marks()), "is", "note"}};
  rows.reserve(students.size() + 1);
  for (const GradedStudent& student : students) {
    const Value grade = grade_of(student, settings);
    Row& row = rows.emplace_back();
    for (const char* key : {"name", "status", "rank", "elo", "low", "high", "mark"})
      row.push_back(grade[key].is_null() ? Value("") : grade[key]);
    row.insert(row.end(), {student.entry->is_final ? "final" : "provisional", grade["note"]});
  }
  print_table(rows);
}

Value grades_document(const std::vector<GradedStudent>& students, const league::LeagueSettings& settings) {
  Value::List rows;
  rows.reserve(students.size());
  for (const GradedStudent& student : students) {
    Value::List staff;
    staff.reserve(student.entry->staff.size());
    for (const league::StaffResult& result : student.entry->staff)
      staff.emplace_back(Value::Object{{"bot", result.bot},
                                       {"matches", result.matches},
                                       {"points", result.points},
                                       {"marks", result.marks}});
    rows.emplace_back(grade_of(student, settings)).set("staff", std::move(staff));
  }
  return Value::Object{{"students", std::move(rows)}, {"out_of", settings.most_marks()}};
}

}  // namespace

void print_grades(const league::League& opened, bool as_json) {
  const std::shared_ptr<const league::Overview> overview = opened.overview();
  const std::vector<GradedStudent> students = graded_students(*overview);
  as_json ? print_json(grades_document(students, *opened.settings()))
          : print_grade_table(students, *opened.settings());
  warn_of_open_marks(*overview);
}

void write_grades(const league::League& opened, const std::filesystem::path& file) {
  check_writable_as(file, "a file of grades", [](std::string_view head) {
    return head.substr(0, head.find('\n')).find("name,email,team,status,mark,") != std::string_view::npos;
  });
  const std::shared_ptr<const league::Overview> overview = opened.overview();
  const std::shared_ptr<const league::LeagueSettings> settings = opened.settings();
  const std::vector<GradedStudent> students = graded_students(*overview);
  // The roster's own columns, by which a course system takes the marks back.
  std::set<std::string> id_headings;
  for (const GradedStudent& student : students) {
    for (const auto& [heading, id] : student.member->student.ids) id_headings.insert(heading);
  }
  std::vector<Row> rows(1);
  for (const GradedStudent& student : students) {
    Value::Object cells = grade_of(student, *settings);
    for (std::size_t i = 0; i < settings->staff.size(); ++i)
      cells.push_back({"against " + settings->staff[i].name,
                       i < student.entry->staff.size() ? Value(student.entry->staff[i].marks) : Value()});
    std::map<std::string, std::string> ids = student.member->student.ids;
    for (const std::string& heading : id_headings) cells.push_back({heading, ids[heading]});
    if (rows.size() == 1)
      std::ranges::transform(cells, std::back_inserter(rows.front()), &Value::Member::key);
    std::ranges::transform(cells, std::back_inserter(rows.emplace_back()), &Value::Member::value);
  }
  write_file(file, league::spreadsheet(rows));
}

}  // namespace holmgang::cli
