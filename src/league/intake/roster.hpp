#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// The list of a class, as course systems and spreadsheets export it.
namespace holmgang::league {

struct Student {
  /// As the roster writes it, and unique: a namesake's ends in an email, an id or a number, in brackets.
  std::string name;
  std::string email;  ///< It may be empty.
  /// User names and numbers by their column's heading, as in {"SIS User ID", "4711"}. `import` needs both.
  std::map<std::string, std::string> ids;
  std::string team;  ///< Empty for one who plays alone. It is never the name of such a student.
};

struct Roster {
  std::vector<Student> students;  ///< At least one, in the file's order.
  /// Lines for the teacher: which columns were used, and which rows were left out.
  std::vector<std::string> notes;
  bool has_teams = false;  ///< Whether it has that column. Without it, it says nothing of who plays alone.
};

/// Throws InputError, with the file and line.
Roster read_roster(const std::filesystem::path& path);

}  // namespace holmgang::league
