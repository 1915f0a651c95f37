#include "league/intake/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "league/intake/roster_columns.hpp"

namespace holmgang::league {
namespace {

constexpr std::size_t most_roster_bytes = std::size_t{16} << 20U;
constexpr std::size_t most_roster_rows = 5000;
constexpr std::size_t longest_roster_cell = 200;

std::vector<CsvRow> roster_rows(CsvReader& reader) {
  std::vector<CsvRow> rows;
  while (std::optional<CsvRow> row = reader.next()) {
    if (rows.size() == most_roster_rows)
      throw InputError(
          fmt::format("{}: a roster may have {} rows at most", reader.source(), most_roster_rows));
    if (row->cells[0].starts_with("# ") || row->cells[0].starts_with("```")) continue;
    // Names such as "Student 1" look like a table that spaces divide.
    if (reader.delimiter() == ' ') row->cells = {fmt::format("{}", fmt::join(row->cells, " "))};
    rows.push_back(std::move(*row));
  }
  return rows;
}

/// The row near the top with the most known headings. A title may have one too, so the last of equals wins.
std::optional<std::size_t> roster_header(const std::vector<CsvRow>& rows) {
  constexpr std::size_t most_title_rows = 20;
  std::optional<std::size_t> header;
  std::size_t most = 1;
  for (std::size_t i = 0; i < std::min(rows.size(), most_title_rows); ++i) {
    const std::size_t known = RosterColumns(rows[i].cells).known();
    if (known < most || (header && rows[i].cells == rows[*header].cells)) continue;
    header = i;
    most = known;
  }
  return header;
}

/// Without a header, a title would become a student. It shows only by lacking the email that most rows have.
void check_bare_list(const std::vector<CsvRow>& rows, const std::string& place) {
  const auto has_email = [](const CsvRow& row) {
    return std::ranges::any_of(row.cells,
                               [](const std::string& cell) { return cell.find('@') != std::string::npos; });
  };
  if (rows.back().cells.front().find('|') != std::string::npos)
    throw InputError(place +
                     ": columns are divided by commas, semicolons or tabs; for bars, add a first line sep=|");
  if (!has_email(rows[0]) && 2 * std::ranges::count_if(rows, has_email) >= std::ssize(rows))
    throw InputError(place +
                     ": this row is no known header, and has no email; add a header, such as Name,Email");
}

/// Whether a list's commas are those of "Lovelace, Ada", which lacks only its quotes.
bool has_last_names_first(std::string_view text, const std::vector<CsvRow>& rows) {
  const auto is_one_word = [](const CsvRow& row) { return row.cells[0].find(' ') == std::string::npos; };
  const std::vector<std::string_view> parts = split(text, ',');
  return parts.size() > 1 && 2 * std::ranges::count_if(rows, is_one_word) >= std::ssize(rows) &&
         std::all_of(parts.begin() + 1, parts.end(),
                     [](std::string_view part) { return part.starts_with(' '); });
}

/// For a list without a header, where only an email and a number can be told from a name.
Student listed_student(const CsvRow& row, bool last_name_first) {
  Student student;
  std::vector<std::string> names;
  for (const std::string& cell : row.cells) {
    if (cell.empty()) continue;
    const std::size_t bracket = cell.ends_with('>') ? cell.rfind('<') : std::string::npos;
    const bool is_email = cell.find('@') != std::string::npos && student.email.empty();
    if (is_email && bracket != std::string::npos) {
      names.push_back(cell.substr(0, bracket));
      student.email = cell.substr(bracket + 1, cell.size() - bracket - 2);
    } else if (is_email && cell.find(' ') == std::string::npos) {
      student.email = cell;
    } else if (parse_number(cell) && student.ids.empty()) {
      student.ids["ID"] = cell;
    } else {
      names.push_back(cell);
    }
  }
  if (names.size() > (last_name_first ? 2 : 1))
    throw InputError(
        "cannot tell what these columns hold; add a header, such as Name,Email,Team or First "
        "name,Last name");
  student.name = fmt::format("{}", fmt::join(names, ", "));
  return student;
}

/// On one line, with single spaces.
void tidy_roster_cell(std::string& cell) {
  if (cell.size() > longest_roster_cell)
    throw InputError(fmt::format("{} is longer than {} bytes", in_quotes(cell), longest_roster_cell));
  std::ranges::replace_if(cell, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  std::vector<std::string_view> words = split(cell, ' ');
  std::erase(words, "");
  cell = without_controls(fmt::format("{}", fmt::join(words, " ")));
}

/// What tells a student from a namesake, or stands for a name that is missing. It may be empty.
std::string mark_of_student(const Student& student) {
  if (!student.email.empty() || student.ids.empty()) return student.email;
  return std::ranges::min_element(student.ids, {}, [](const auto& id) { return lower_case(id.first); })
      ->second;
}

/// Gathers students, each once, and gives each a name of their own.
class RosterBuilder {
 public:
  bool is_empty() const { return roster_.students.empty(); }
  void note(std::string line) { roster_.notes.push_back(std::move(line)); }

  void add(Student student, int line) {
    for (std::string* cell : {&student.name, &student.email, &student.team}) tidy_roster_cell(*cell);
    for (auto& [heading, id] : student.ids) tidy_roster_cell(id);
    const std::string mark = mark_of_student(student);
    if (student.name.empty()) student.name = mark;
    if (student.name.empty()) throw InputError("this row has no name, email or id");
    check_visible_name(student.name);
    if (!student.team.empty()) {
      check_visible_name(student.team);
      student.team = teams_.emplace(lower_case(student.team), student.team).first->second;
    }
    const auto [earlier, is_new] =
        places_.emplace(std::tuple(student.name, student.email, student.ids), roster_.students.size());
    if (is_new || mark.empty()) return roster_.students.push_back(std::move(student));
    if (roster_.students[earlier->second].team != student.team)
      throw InputError(fmt::format("{} is in two teams", in_quotes(student.name)));
    note(fmt::format("line {} is left out: it repeats {}", line, in_quotes(student.name)));
  }

  Roster finish(bool has_teams) && {
    roster_.has_teams = has_teams;
    if (roster_.students.empty()) throw InputError("it lists no students");
    std::map<std::string, std::vector<Student*>> by_name;
    for (Student& student : roster_.students) by_name[lower_case(student.name)].push_back(&student);
    for (const auto& [name, namesakes] : by_name) {
      if (namesakes.size() > 1) tell_apart(namesakes);
    }
    std::set<std::string> names;
    for (const Student& student : roster_.students) {
      if (!names.insert(student.name).second ||
          (student.team.empty() && teams_.contains(lower_case(student.name))))
        throw InputError(
            fmt::format("{} is also the name of a team or of another student", in_quotes(student.name)));
    }
    if (!teams_.empty()) note(teams_in_words());
    return std::move(roster_);
  }

 private:
  /// The largest shows a column that holds tutorials, or a word for no team.
  std::string teams_in_words() const {
    std::map<std::string, std::int64_t> sizes;
    for (const Student& student : roster_.students) ++sizes[student.team];
    sizes.erase("");
    const auto& [name, size] = *std::ranges::max_element(sizes, {}, &decltype(sizes)::value_type::second);
    return fmt::format("teams on the roster: {}, of which {} is the largest, with {}", sizes.size(),
                       in_quotes(name), size);
  }

  void tell_apart(const std::vector<Student*>& namesakes) {
    std::set<std::string> marks{""};
    const bool have_marks = std::ranges::all_of(
        namesakes, [&](const Student* student) { return marks.insert(mark_of_student(*student)).second; });
    note(fmt::format("{} students are called {}, so {} follows each name", namesakes.size(),
                     in_quotes(namesakes[0]->name), have_marks ? "an email or id" : "a number"));
    int number = 0;
    for (Student* student : namesakes)
      student->name +=
          fmt::format(" ({})", have_marks ? mark_of_student(*student) : std::to_string(++number));
  }

  Roster roster_;
  std::map<std::string, std::string> teams_;  ///< The first spelling of each, by its lower case.
  std::map<std::tuple<std::string, std::string, decltype(Student::ids)>, std::size_t> places_;
};

void add_table_row(RosterBuilder& builder, const RosterColumns& columns, const CsvRow& row) {
  const std::size_t width = std::min(columns.headings().size(), row.cells.size());
  if (std::any_of(row.cells.begin() + static_cast<std::ptrdiff_t>(width), row.cells.end(),
                  [](const std::string& cell) { return !cell.empty(); }))
    throw InputError("this row has more cells than the header; put quotes around a name with a comma");
  if (columns.is_student(row, builder.is_empty())) return builder.add(columns.student_in(row), row.line);
  builder.note(fmt::format("line {} is left out: {} is no student", row.line,
                           in_quotes(row.cells[row.leading_blanks()])));
}

}  // namespace

Roster read_roster(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, most_roster_bytes);
  CsvReader reader(bytes, path.string());
  std::vector<CsvRow> rows = roster_rows(reader);
  RosterBuilder builder;
  std::optional<RosterColumns> columns;
  if (const std::optional<std::size_t> header = roster_header(rows)) {
    columns.emplace(rows[*header].cells);
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(*header));
    std::erase_if(rows, [&](const CsvRow& row) { return row.cells == columns->headings(); });
    for (std::string& line : columns->notes()) builder.note(std::move(line));
  } else if (!rows.empty()) {
    check_bare_list(rows, reader.place(rows[0].line));
    builder.note(fmt::format("the roster has no known heading, so every row is a student, starting with {}",
                             in_quotes(rows[0].cells[rows[0].leading_blanks()])));
  }
  const bool last_name_first = has_last_names_first(decode_text(bytes), rows);
  const bool is_table = columns && (columns->headings().size() > 1 || !last_name_first);
  for (const CsvRow& row : rows) {
    with_place(reader.place(row.line), [&] {
      if (is_table) return add_table_row(builder, *columns, row);
      builder.add(listed_student(row, last_name_first), row.line);
    });
  }
  return with_place(path.string(),
                    [&] { return std::move(builder).finish(columns && columns->has_teams()); });
}

}  // namespace holmgang::league
