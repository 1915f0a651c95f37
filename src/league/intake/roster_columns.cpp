#include "league/intake/roster_columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "holmgang/core/text.hpp"
#include "lab/stats/headings.hpp"
#include "league/intake/name_keys.hpp"

namespace holmgang::league {

RosterColumns::RosterColumns(std::vector<std::string> headings) : headings_(std::move(headings)) {
  std::vector<std::string> keys(headings_.size());
  std::ranges::transform(headings_, keys.begin(), name_key);
  const lab::Headings row(keys);
  // Moodle writes its headings in the teacher's language.
  name_ = row.first_of({"fullname", "studentname", "name", "student", "displayname", "sortablename", "names",
                        "students", "participant", "vollstandigername", "nomcomplet", "nombrecompleto", "nom",
                        "nombre", "nome", "naam"});
  first_name_ = row.first_of({"firstname", "givenname", "givennames", "forename", "first", "studentfirstname",
                              "vorname", "prenom", "voornaam"});
  last_name_ = row.first_of({"lastname", "surname", "familyname", "last", "studentlastname", "nachname",
                             "nomdefamille", "apellidos", "apellido", "cognome", "sobrenome", "achternaam"});
  email_ = row.first_of({"email", "emailaddress", "studentemail", "mail", "emailadresse", "adressedecourriel",
                         "courriel", "direcciondecorreo", "correo", "indirizzoemail", "enderecodeemail",
                         "emailadres"});
  team_ = row.first_of({"team", "teamname", "teams", "groupname", "group", "gruppe", "groupe", "equipe",
                        "grupo", "equipo", "gruppo", "groep"});
  course_groups_ = row.first_of({"groups", "gruppen", "groupes", "grupos", "gruppi", "groepen"});
  role_ = row.first_of({"role", "roles"});
  identifier_ = row.first_of({"identifier", "rosteridentifier"});
  is_from_github_ = identifier_ && row.first_of({"githubusername"});
  const bool is_from_canvas = row.first_of({"sisloginid", "sisuserid", "canvasuserid"}) ||
                              (row.first_of({"student"}) && row.first_of({"section"}));
  if (is_from_canvas) canvas_id_ = row.first_of({"canvasuserid", "id"});
  for (std::size_t column = 0; column < keys.size(); ++column) {
    // Without names beside it, such a heading may be a title.
    if (!email_ && (name_ || last_name_) && keys[column].ends_with("email")) email_ = column;
    if (is_one_of(keys[column],
                  {"id",         "idnumber",         "studentid",      "studentnumber", "studentno",
                   "userid",     "canvasuserid",     "sisuserid",      "sisloginid",    "loginid",
                   "login",      "username",         "netid",          "github",        "githubusername",
                   "identifier", "rosteridentifier", "matrikelnummer", "idnummer",      "anmeldename"}))
      ids_.push_back(column);
  }
}

std::size_t RosterColumns::known() const {
  const auto count = [](std::initializer_list<Column> columns) {
    return static_cast<std::size_t>(std::ranges::count_if(columns, &Column::has_value));
  };
  const std::size_t personal = ids_.size() + count({name_, first_name_, last_name_, email_});
  return personal == 0 ? 0 : personal + count({team_, role_});
}

std::vector<std::string> RosterColumns::notes() const {
  std::vector<std::string> uses;
  const auto use = [&](std::string_view what, const std::vector<Column>& columns) {
    std::vector<std::string> quoted;
    for (const Column& column : columns) {
      if (column) quoted.push_back(in_quotes(headings_[*column]));
    }
    if (!quoted.empty()) uses.push_back(fmt::format("{} from {}", what, fmt::join(quoted, " and ")));
  };
  use("names", {is_from_github_ ? identifier_ : Column(), first_name_,
                first_name_ && last_name_ ? Column() : name_, last_name_});
  use("emails", {email_});
  use("ids", {ids_.begin(), ids_.end()});
  use("teams", {team_});
  std::vector<std::string> notes{fmt::format("the roster gives {}", fmt::join(uses, "; "))};
  if (course_groups_ && !team_) {
    notes.push_back(fmt::format("everyone plays alone; if the column {} holds teams, head it 'Team'",
                                in_quotes(headings_[*course_groups_])));
  }
  return notes;
}

bool RosterColumns::is_student(const CsvRow& row, bool is_at_top) const {
  const std::string name = name_key(name_in(row));
  if (is_one_of(name, {"pointspossible", "total", "totals", "average"})) return false;
  // Canvas's rows below the header have no id, in whatever language.
  if (canvas_id_ && is_at_top && lab::cell_at(row, canvas_id_).empty()) return false;
  if (canvas_id_ && is_one_of(name, {"studenttest", "teststudent"})) return false;
  return !is_one_of(name_key(lab::cell_at(row, role_)),
                    {"teacher", "noneditingteacher", "instructor", "ta", "teachingassistant", "grader",
                     "observer", "designer", "manager"});
}

std::string RosterColumns::name_in(const CsvRow& row) const {
  const std::string_view whole = lab::cell_at(row, name_), identifier = lab::cell_at(row, identifier_);
  // GitHub's own column has what students call themselves there.
  if (is_from_github_ && identifier.find(' ') != std::string_view::npos) return std::string(identifier);
  std::string_view first = lab::cell_at(row, first_name_), last = lab::cell_at(row, last_name_);
  if (!first_name_ || !last_name_) {
    // Beside "Vorname" or "Apellidos", the plain heading is that of the other half.
    const std::string_view half = first_name_ ? first : last;
    const bool has_half =
        whole.find(' ') != std::string_view::npos && whole.find(half) != std::string_view::npos;
    if (has_half) return std::string(whole);
    (first_name_ ? last : first) = whole;
  }
  const std::string joined(trimmed(fmt::format("{} {}", first, last)));
  return joined.empty() ? std::string(whole) : joined;
}

Student RosterColumns::student_in(const CsvRow& row) const {
  const auto filled = [&](Column column) {
    const std::string_view cell = lab::cell_at(row, column);
    return std::string(lab::is_blank_cell(cell) ? "" : cell);
  };
  Student student{.name = name_in(row), .email = filled(email_), .team = filled(team_)};
  // The first three are Moodle's.
  if (is_one_of(name_key(student.team), {"defaultgroup", "nogroup", "nogroups", "noteam", "none", "no", "tbd",
                                         "tba", "unassigned", "solo", "alone", "individual"}))
    student.team.clear();
  for (const std::size_t column : ids_) {
    const std::string id = filled(column);
    if (id.empty()) continue;
    student.ids[headings_[column]] = id;
    if (student.email.empty() && id.find('@') != std::string::npos) student.email = id;
  }
  if (student.name.empty()) student.name = filled(identifier_);
  return student;
}

}  // namespace holmgang::league
