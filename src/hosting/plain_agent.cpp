#include "hosting/plain_agent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "holmgang/engine/learning.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_missing(const fs::path& path) {
  std::vector<std::string> near;
  std::error_code unreadable;
  for (const fs::path& other :
       fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", unreadable)) {
    if (language_of(other.string()) != Language::other || other.extension() == table_extension ||
        is_file(other / manifest_name))
      near.push_back(path.parent_path() / other.filename());
  }
  std::ranges::sort(near);
  throw InputError(near.empty() ? path.string() + ": there is no such file or folder"
                                : unknown_name("file or folder", path.string(), near));
}

[[noreturn]] void refuse_plain_folder(const fs::path& folder) {
  std::vector<fs::path> scripts;
  std::error_code unreadable;
  for (const fs::path& file : fs::directory_iterator(folder, unreadable)) {
    if (language_of(file.string()) != Language::other) scripts.push_back(file);
  }
  std::ranges::sort(scripts, {}, [](const fs::path& file) {
    return std::tuple(file.stem() != "bot", !is_source_code(file), file);
  });
  throw InputError(fmt::format("{}: an agent's folder needs an {}{}", folder.string(), manifest_name,
                               scripts.empty() ? "" : "; or name its script, as in " + scripts[0].string()));
}

AgentSpec command_agent(std::string_view text) {
  const std::string_view line = trimmed(text.substr(command_prefix.size()));
  if (line.empty()) throw InputError("no command follows cmd:");
  constexpr std::size_t longest_name = 40;
  const std::string name = line.size() > longest_name
                               ? fmt::format("...{}", line.substr(line.size() - longest_name + 3))
                               : std::string(line);
  return {.name = without_controls(name), .program = fmt::format("{}{}", command_prefix, line)};
}

/// The setting has the file as its origin.
Setting table_setting(const Learned& learned, const fs::path& file) {
  Setting setting = with_table({}, learned.table, Learning::off).settings.front();
  setting.origin = file;
  return setting;
}

void read_tables(const GameEntry& game, AgentSpec& spec, const fs::path& folder) {
  for (Setting& setting : spec.settings) {
    if (setting.key != "table" || setting.value.starts_with('{') || !game.has_agent(spec.agent)) continue;
    const std::optional<Learned> blank = untrained(game, spec.agent);
    if (!blank) continue;
    if (setting.value.empty()) throw InputError(setting.origin + ": table: no file is named");
    const fs::path file = folder / setting.value;
    const Learned learned = load_learned(game, file);
    if (!blank->table.fits(learned.table))
      throw InputError(
          fmt::format("{}: the table is for {}, not {}", file.string(), learned.agent, spec.agent));
    setting = table_setting(learned, file);
  }
}

}  // namespace

void add_settings(const GameEntry& game, AgentSpec& team, const Settings& settings, const fs::path& folder) {
  for (AgentSpec& member : members_of(team)) {
    member.settings.insert(member.settings.end(), settings.begin(), settings.end());
    read_tables(game, member, folder);
  }
}

AgentSpec plain_agent(const GameEntry& game, std::string_view word, const fs::path& folder) {
  if (word.starts_with(command_prefix)) return command_agent(word);
  if (game.has_agent(word)) return {std::string(word)};
  fs::path path = folder / word;
  if (path.filename() == manifest_name) path = path.has_parent_path() ? path.parent_path() : ".";
  if (is_folder(path)) {
    if (!is_file(path / manifest_name)) refuse_plain_folder(path);
    return {.name = read_manifest(path).name, .program = path};
  }
  if (!is_file(path)) {
    const bool has_script = is_file(path.string() + ".py") || is_file(path.string() + ".js");
    if (word.find_first_of("./") == std::string_view::npos && !has_script) return {std::string(word)};
    refuse_missing(path);
  }
  if (lower_case(word).ends_with(table_extension)) {
    const Learned learned = load_learned(game, path);
    return {learned.agent, {table_setting(learned, path)}, path.stem()};
  }
  if (language_of(word) == Language::other) {
    const fs::path parent = path.has_parent_path() ? path.parent_path() : ".";
    const bool in_agent_folder = is_file(parent / manifest_name);
    throw InputError(
        fmt::format("{}: an agent's file ends in .py, .js, .npz, .onnx, .toml or .htable; {}", path.string(),
                    in_agent_folder ? "name its folder, " + parent.string()
                                    : "to run a program, write cmd:" + (parent / path.filename()).string()));
  }
  return {.name = path.stem(), .program = path};
}

}  // namespace holmgang
