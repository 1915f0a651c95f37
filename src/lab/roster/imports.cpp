#include "lab/roster/imports.hpp"

#include <fstream>
#include <vector>

#include "core/text.hpp"
#include "hosting/programs/manifest.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

/// A package counts as a whole, which covers its relative imports.
void add_python_imports(std::string_view line, const fs::path& root, std::vector<fs::path>& found) {
  const bool is_from = line.starts_with("from ");
  if (!is_from && !line.starts_with("import ")) return;
  for (const std::string_view item : split(line.substr(line.find(' ')), ',')) {
    const std::string_view module = trimmed(item).substr(0, trimmed(item).find_first_of(". ;#"));
    if (module.empty()) return;
    found.push_back(root / (std::string(module) + ".py"));
    std::error_code no_package;
    for (fs::recursive_directory_iterator next(root / module, no_package), end; next != end;
         next.increment(no_package)) {
      if (next->path().extension() == ".py") found.push_back(next->path());
    }
    if (is_from) return;
  }
}

void add_javascript_imports(std::string_view line, const fs::path& folder, std::vector<fs::path>& found) {
  if (line.find("require(") == std::string_view::npos && line.find("import") == std::string_view::npos &&
      line.find("from ") == std::string_view::npos)
    return;
  for (const char quote : {'"', '\''}) {
    for (const std::string_view quoted : split(line, quote)) {
      if (!quoted.starts_with("./") && !quoted.starts_with("../")) continue;
      for (const char* ending : {"", ".js", ".json", "/index.js"})
        found.push_back(folder / (std::string(quoted) + ending));
    }
  }
}

}  // namespace

std::set<fs::path> with_local_imports(const fs::path& script) {
  std::set<fs::path> files;
  for (std::vector<fs::path> pending{script}; !pending.empty();) {
    const fs::path file = pending.back().lexically_normal();
    pending.pop_back();
    std::error_code unreadable;
    if (!fs::is_regular_file(file, unreadable) || !files.insert(file).second) continue;
    const Language language = language_of(file.string());
    if (language == Language::other || file.extension() == policy_extension) continue;
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
      if (language == Language::python) {
        add_python_imports(trimmed(line), script.parent_path(), pending);
      } else {
        add_javascript_imports(line, file.parent_path(), pending);
      }
    }
  }
  return files;
}

}  // namespace holmgang::lab
