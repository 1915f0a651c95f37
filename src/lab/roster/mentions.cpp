#include "lab/roster/mentions.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fstream>
#include <vector>

#include "hosting/programs/manifest.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

bool is_source_code(const fs::path& file) {
  return language_of(file.string()) != Language::other && file.extension() != policy_extension;
}

struct Mentions {
  std::set<std::string> quoted, imported;

  void read(const fs::path& file) {
    std::error_code unreadable;
    if (!is_source_code(file) || !fs::is_regular_file(file, unreadable)) return;
    std::ifstream stream(file);
    std::vector<std::string> pieces;
    for (std::string line; std::getline(stream, line);) {
      boost::split(pieces, line, boost::is_any_of("\"'`/"));
      if (pieces.size() > 2) quoted.insert(pieces.begin() + 1, pieces.end() - 1);
      if (line.find("import") == std::string::npos && line.find("require(") == std::string::npos) continue;
      boost::split(pieces, line, boost::is_any_of("\"'`/ \t\r.,;()"));
      imported.insert(pieces.begin(), pieces.end());
    }
  }

  bool has(const fs::directory_entry& entry) const {
    const fs::path name = entry.path().filename();
    std::error_code unreadable;
    const bool is_module =
        is_source_code(name) || name.extension() == ".so" || entry.is_directory(unreadable);
    return quoted.contains(name) ||
           (is_module && imported.contains(name.string().substr(0, name.string().find('.'))));
  }
};

}  // namespace

std::set<fs::path> neighbours_named_by(const fs::path& script) {
  if (!is_source_code(script)) return {};
  std::error_code unreadable;
  const std::vector<fs::directory_entry> neighbours(fs::directory_iterator(script.parent_path(), unreadable),
                                                    {});
  Mentions mentions;
  mentions.read(script);
  std::set<fs::path> named;
  for (std::size_t before = 1; std::exchange(before, named.size()) != named.size();) {
    for (const fs::directory_entry& entry : neighbours) {
      const bool is_packages =
          entry.path().filename() == "node_modules" && language_of(script.string()) == Language::javascript;
      if (entry.path() == script || entry.path().filename().string().starts_with('.')) continue;
      if (!(is_packages || mentions.has(entry)) || !named.insert(entry).second) continue;
      mentions.read(entry);
      if (is_packages) continue;
      for (const fs::path& inner :
           fs::recursive_directory_iterator(entry, fs::directory_options::skip_permission_denied, unreadable))
        mentions.read(inner);
    }
  }
  return named;
}

}  // namespace holmgang::lab
