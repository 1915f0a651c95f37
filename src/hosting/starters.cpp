#include "hosting/starters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace holmgang {

std::vector<std::string> starter_languages() { return {"python", "cpp", "js", "java"}; }

TextFiles starter_for(const GameEntry& game, const std::string& language, const std::string& name) {
  using boost::algorithm::replace_all, boost::algorithm::replace_all_copy;
  const std::vector<std::string> languages = starter_languages();
  if (std::ranges::find(languages, language) == languages.end())
    throw InputError(unknown_name("language", language, languages));
  TextFiles files;
  for (const auto& [path, text] : files_below(starter_files(), "any/" + language + "/"))
    files.emplace(
        path, replace_all_copy(std::string(text), "holmgang.agent", "holmgang." + python_module_of(game)));
  for (const auto& [path, text] : files_below(game.files, "starters/" + language + "/")) {
    // The line `// @PROTOCOL@` stands for the protocol's code, with which the replaced file ends.
    std::string& file = files[std::string(path)];
    const std::size_t protocol = std::min(file.find("// The protocol."), file.size());
    file = replace_all_copy(std::string(text), "// @PROTOCOL@\n", file.substr(protocol));
  }
  if (language == "cpp" && !files.contains("bot.cpp"))
    throw InputError(fmt::format("there is no C++ starter for {}; there are python, js and java", game.name));
  for (auto& [path, text] : files) {
    replace_all(text, "@GAME@", game.name);
    replace_all(text, "@NAME@", name);
  }
  return files;
}

}  // namespace holmgang
