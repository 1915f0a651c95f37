#include "lab/roster/mentions.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <fstream>
#include <vector>

#include "holmgang/core/text.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

struct Mentions {
  std::set<std::string> quoted, imported, extensions;

  void read(const fs::path& file) {
    if (!is_source_code(file) || !is_file(file)) return;
    std::ifstream stream(file);
    std::vector<std::string> pieces;
    for (std::string line; std::getline(stream, line);) {
      boost::split(pieces, line, boost::is_any_of("\"'`/"));
      for (std::size_t i = 1; i + 1 < pieces.size(); ++i) {
        quoted.insert(pieces[i]);
        if (pieces[i].starts_with('.') || pieces[i].find_first_of("*{%") != std::string::npos)
          extensions.insert(fs::path("_" + pieces[i]).extension());
      }
      if (line.find("import") == std::string::npos && line.find("require(") == std::string::npos) continue;
      boost::split(pieces, line, boost::is_any_of("\"'`/ \t\r.,;()"));
      imported.insert(pieces.begin(), pieces.end());
    }
  }

  bool imports(const fs::directory_entry& entry) const {
    const std::string name = entry.path().filename();
    const bool is_module = is_source_code(name) || name.ends_with(".so") || is_folder(entry);
    return is_module && imported.contains(name.substr(0, name.find('.')));
  }

  bool has(const fs::directory_entry& entry) const {
    const fs::path name = entry.path().filename();
    return quoted.contains(name) || (name.has_extension() && extensions.contains(name.extension())) ||
           imports(entry);
  }
};

/// It defines `act`, or speaks the protocol.
bool reads_like_an_agent(const fs::path& file) {
  if (!is_source_code(file) || !is_file(file)) return false;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    for (const char* sign : {"def act(", "\"ready\"", "'ready'"}) {
      if (line.find(sign) != std::string::npos) return true;
    }
  }
  return false;
}

}  // namespace

bool has_usual_name(const fs::path& file) {
  constexpr std::array usual{"agent", "bot", "index", "main", "player"};
  return std::ranges::find(usual, lower_case(file.stem().string())) != usual.end();
}

bool lies_among_other_agents(const fs::path& script, const std::set<fs::path>& teammates) {
  if (has_usual_name(script) || script.stem() == script.parent_path().filename()) return false;
  Mentions mentions;
  mentions.read(script);
  std::error_code unreadable;
  return std::ranges::any_of(
      fs::directory_iterator(script.parent_path(), unreadable), [&](const fs::directory_entry& other) {
        return other.path() != script && !teammates.contains(other.path().filename()) &&
               !mentions.imports(other) && reads_like_an_agent(other);
      });
}

std::set<fs::path> neighbours_named_by(const fs::path& script) {
  if (const std::optional<fs::path> weights = external_data_of(script)) return {*weights};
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
