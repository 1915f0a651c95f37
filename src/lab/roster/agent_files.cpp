#include "lab/roster/agent_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "hosting/programs/bounds.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/manifest.hpp"
#include "hosting/programs/programs.hpp"
#include "hosting/programs/sandbox.hpp"
#include "lab/roster/mentions.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

bool is_data_file(const fs::path& path) { return is_file(path) && !is_output(path); }

/// Such as an interpreter, which is of no use without the rest of its installation.
bool is_installed_program(const std::string& word, const fs::path& file) {
  const bool is_in_environment = is_file(file.parent_path().parent_path() / "pyvenv.cfg");
  return is_system_path(file) || real_path(file) == own_executable() ||
         (file.parent_path().filename() == "bin" && (word.starts_with('/') || is_in_environment));
}

/// Where a script is. One that is a link is where that leads, as it is for Python.
fs::path place_of_script(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_symlink(path, unreadable) ? real_path(path) : whole_path(path);
}

class FileFinder {
 public:
  FileFinder(const AgentSpec& agent, const SnapshotContext& context)
      : agent_(agent),
        context_(context),
        found_{FileSet(context.sandbox), {}, agent.program, fs::current_path(), agent.settings} {}

  AgentFiles find(const SeatConfig& seat) && {
    const bool is_command = agent_.program.starts_with(command_prefix);
    const bool runs_folder = !is_command && is_folder(agent_.program);
    if (runs_folder) {
      found_.program = found_.folder = whole_path(agent_.program);
    } else if (!is_command && !agent_.program.empty()) {
      found_.program = place_of_script(agent_.program);
      if (context_.sandbox) found_.folder = fs::path(found_.program).parent_path();
    }

    found_.texts = {seat.agent, to_json(seat.options)};
    Value::Object parameters = seat.parameters.object();
    std::ranges::sort(parameters, {}, &Value::Member::key);
    const fs::path base = runs_folder ? found_.folder : fs::current_path();
    for (const auto& [key, value] : parameters) {
      found_.texts.push_back(key);
      const auto* text = value.get<std::string>();
      text != nullptr ? add_parameter(key, *text, base) : found_.texts.push_back(to_json(value));
      // Text may differ where numbers do not, as in 1.10 and 1.1. But 2.0 is the plain way to write a real 2.
      if (const Value* spelling = seat.spellings.find(key);
          spelling != nullptr && *spelling != to_json(value) + ".0")
        add_parameter(key, spelling->text(), base);
    }

    if (is_command) {
      add_command();
    } else if (runs_folder) {
      add_folder();
    } else if (!agent_.program.empty()) {
      add_script(found_.program);
    } else if (std::ranges::find(context_.compiled_in, seat.agent) != context_.compiled_in.end()) {
      found_.files.count("/proc/self/exe", "the executable");
    }
    for (const auto& [source, place] : parameter_files_) found_.files.add(source, place, source.filename());
    if (!agent_.program.empty())
      std::ranges::for_each(context_.shared, [&](const fs::path& path) { add_shared(path); });
    return std::move(found_);
  }

 private:
  /// In a version, a word that names a file stands for its content.
  void note_word(const std::string& word, const fs::path& file) {
    found_.texts.push_back(word.substr(0, word.size() - option_value(word).size()) +
                           file.filename().string());
  }

  /// Outside a sandbox, an absolute path would lead past the snapshot.
  std::string leading_to_copy(const std::string& path) const {
    if (context_.sandbox || !path.starts_with('/')) return path;
    return fs::path("/").lexically_relative(found_.folder).string() + path;
  }

  bool may_bring(const fs::path& path, const fs::path& folder) const {
    return !context_.sandbox || is_within(real_path(path), real_path(folder)) ||
           is_open_to_all(path, *context_.sandbox);
  }

  /// One that shares its folder has no files of its own there, as a script has none.
  bool preset_may_name(const fs::path& file) const {
    const fs::path preset = whole_path(agent_.preset);
    return may_bring(file, shares_its_folder(preset) ? preset : preset.parent_path());
  }

  void add_parameter(const std::string& key, const std::string& text, const fs::path& base) {
    const fs::path file = whole_path(base / text);
    const auto setting =
        std::ranges::find(found_.settings.rbegin(), found_.settings.rend(), key, &Setting::key);
    const bool is_given = setting != found_.settings.rend();
    const bool is_from_preset =
        is_given && !agent_.preset.empty() && setting->origin.starts_with(agent_.preset);
    const bool is_data_folder = text.find('/') != std::string::npos && is_folder(file) &&
                                !is_within(fs::current_path(), file) && !is_system_path(file) &&
                                !agent_.program.empty();
    if ((!is_data_file(file) && !is_data_folder) || (is_from_preset && !preset_may_name(file)))
      return found_.texts.push_back(text);

    note_word(text, file);
    const fs::path place = whole_path(found_.folder / text);
    if (agent_.program.empty() || is_system_path(place)) return found_.files.count(file, file.filename());
    if (context_.sandbox) check_stays_within(file, file.parent_path(), *context_.sandbox);
    parameter_files_.emplace_back(file, place);
    if (is_given && text.starts_with('/')) setting->value = leading_to_copy(text);
  }

  /// Whether another entrant lies in the file's folder, or everybody's files do.
  bool shares_its_folder(const fs::path& file) const {
    const fs::path folder = real_path(file.parent_path());
    for (auto other = context_.entrants.lower_bound(folder);
         other != context_.entrants.end() && is_within(other->first, folder); ++other) {
      const auto& [place, owners] = *other;
      // A preset does not make another's file its own by naming it.
      const bool is_own =
          owners.contains(context_.owner_of(agent_)) && (agent_.preset.empty() || owners.size() == 1);
      if (!is_own && place != folder / file.filename()) return true;
    }
    if (!agent_.preset.empty() && !is_within(folder, real_path(whole_path(agent_.preset).parent_path())))
      return true;
    const fs::path home = variable("HOME");
    return (fs::status(folder).permissions() & fs::perms::sticky_bit) != fs::perms::none ||
           (home.is_absolute() && is_within(real_path(home), folder));
  }

  /// As in class/*/solution.py, where each has a folder of its own.
  bool has_namesake(const fs::path& script) const {
    return std::ranges::count(context_.entrants, script.filename(),
                              [](const auto& entrant) { return entrant.first.filename(); }) > 1;
  }

  /// The names of the files there that its mixed team names.
  std::set<fs::path> teammates_in(const fs::path& folder) const {
    std::set<fs::path> names;
    if (!context_.teams.contains(agent_.preset)) return names;
    const fs::path real = real_path(folder);
    for (const auto& [place, owners] : context_.entrants) {
      if (owners.contains(agent_.preset) && place.parent_path() == real) names.insert(place.filename());
    }
    return names;
  }

  void add_script(const fs::path& script) {
    found_.files.add(script, script, script.filename());
    if (const std::optional<fs::path> weights = external_data_of(script))
      found_.files.add(*weights, *weights, weights->filename());
    if (!is_source_code(script)) return;
    const fs::path folder = script.parent_path();
    const bool is_shared = shares_its_folder(script) ||
                           (lies_among_other_agents(script, teammates_in(folder)) && !has_namesake(script));
    if (!is_shared && !is_within(fs::current_path(), real_path(folder)))
      return found_.files.add(folder, folder, "");
    for (const fs::path& neighbour : neighbours_named_by(script)) {
      if (!is_shared || !context_.sandbox) {
        found_.files.add_from(folder, neighbour);
      } else if (!is_open_to_all(neighbour, *context_.sandbox) && !is_output(neighbour)) {
        found_.left_behind.push_back(neighbour);
      }
    }
  }

  void add_command() {
    std::string line = agent_.program.substr(command_prefix.size());
    std::set<std::string> copied_words;
    for (const std::string& word : CommandLine(line).words) {
      const bool is_written_to =
          line.find(">" + word) != std::string::npos || line.find("> " + word) != std::string::npos;
      const std::string name = option_value(word);
      const fs::path file = whole_path(name);
      if (is_written_to || !is_data_file(file)) {
        found_.texts.push_back(word);
        if (!is_written_to && (agent_.preset.empty() || !context_.sandbox)) add_module_or_folder(name);
        continue;
      }
      if (!agent_.preset.empty() && !preset_may_name(file)) {
        throw InputError(
            fmt::format("{} shares its folder, so its command cannot name {}; if it may, add --share {}",
                        agent_.preset, name, shell_quoted(name)));
      }
      note_word(word, file);
      if (is_installed_program(name, file) &&
          (agent_.preset.empty() || !context_.sandbox || is_open_to_all(file, *context_.sandbox))) {
        found_.files.count(file, file.filename());
        for (const fs::path& part : installed_with(file)) found_.files.add_installation(part);
      } else {
        found_.files.add(file, file, file.filename());
        add_script(place_of_script(file));
        copied_words.insert(name);
      }
    }
    for (const std::string& name : copied_words) {
      for (const char* before : {" ", "=", "'", "\"", "<"}) {
        line.insert(0, " ");
        boost::replace_all(line, before + name, before + leading_to_copy(name));
        line.erase(0, 1);
      }
    }
    found_.program = std::string(command_prefix) + line;
  }

  /// As in `python -m bot` and `java -cp classes Bot`.
  void add_module_or_folder(const std::string& name) {
    const fs::path path = whole_path(name);
    if (name.empty() || name.starts_with('-') || is_within(fs::current_path(), path) || is_system_path(path))
      return;
    if (const fs::path module = path.string() + ".py";
        agent_.program.find("-m " + name) != std::string::npos && is_data_file(module)) {
      add_script(module);
    } else if (is_folder(path) && !name.starts_with('/') && !context_.entrants.contains(real_path(path))) {
      found_.files.add_from(path.parent_path(), path);
    }
  }

  void add_folder() {
    const fs::path& folder = found_.folder;
    const Manifest manifest = read_manifest(folder);
    found_.is_built = !manifest.build.empty();
    found_.files.add(folder, folder, "");
    for (const std::string& word : CommandLine(command_in(folder, manifest)).words) {
      const fs::path file = whole_path(folder / option_value(word));
      const bool is_brought =
          is_data_file(file) && may_bring(file, folder) && !is_system_path(real_path(file));
      if (!found_.is_built) is_brought ? note_word(word, file) : found_.texts.push_back(word);
      if (!is_brought || found_.files.entries().contains(file)) continue;
      if (word.starts_with('/') || is_installed_program(word, file)) {
        if (!is_within(file, folder)) found_.files.add_installation(file);
        found_.files.count(file, file.filename());
      } else if (!found_.is_built || !is_within(file, folder)) {
        // It lies outside, or in the folder of a build that was run by hand.
        found_.files.add(file, file, file.lexically_relative(folder));
      }
    }
  }

  void add_shared(const fs::path& path) {
    if (!is_present(path)) throw InputError("--share: there is no " + path.string());
    const bool is_data = is_file(path) || is_folder(path);
    if (!is_data || is_system_path(path) || path.filename() == "bin" || is_folder(path / "bin")) {
      found_.files.add_installation(path);
    } else {
      found_.files.add(path, path, path.filename());
    }
  }

  const AgentSpec& agent_;
  const SnapshotContext& context_;
  AgentFiles found_;
  std::vector<std::pair<fs::path, fs::path>> parameter_files_;  ///< Sources and places.
};

/// The scripts, folders and presets by which a program is named.
Paths places_naming(const AgentSpec& agent) {
  const bool is_command = agent.program.starts_with(command_prefix);
  Paths places = is_command ? files_named_by(agent.program) : Paths{agent.program};
  if (!agent.preset.empty()) {
    // Or a preset could make another entrant come alone, by naming a file beside it.
    const fs::path folder = real_path(whole_path(agent.preset).parent_path());
    std::erase_if(places, [&](const fs::path& place) { return !is_within(real_path(place), folder); });
    places.emplace_back(agent.preset);
  }
  std::erase_if(places, [&](const fs::path& place) {
    return is_command && (is_output(place) || is_installed_program("", place));
  });
  return places;
}

}  // namespace

void SnapshotContext::add_entrant(const AgentSpec& team) {
  const std::vector<AgentSpec> programs = programs_among({team});
  for (const AgentSpec& agent : programs) {
    if (!agent.preset.empty() && std::ranges::count(programs, agent.preset, &AgentSpec::preset) > 1)
      teams.insert(agent.preset);
    for (const fs::path& place : places_naming(agent)) {
      // One that is a link counts where it lies, not where it leads.
      const fs::path named = whole_path(place);
      entrants[real_path(named.parent_path()) / named.filename()].insert(owner_of(agent));
    }
  }
}

const std::string& SnapshotContext::owner_of(const AgentSpec& agent) const {
  return teams.contains(agent.preset) ? agent.preset : agent.program;
}

void SnapshotContext::check_apart(const AgentSpec& agent) const {
  if (!sandbox || agent.program.empty() || !is_folder(agent.program)) return;
  const fs::path folder = real_path(agent.program);
  for (auto other = entrants.upper_bound(folder); other != entrants.end() && is_within(other->first, folder);
       ++other) {
    if (std::ranges::all_of(other->second, [&](const std::string& owner) {
          return owner == owner_of(agent) || real_path(owner) == folder;
        }))
      continue;
    throw InputError(
        fmt::format("the agent {} has another entrant in its folder, {}; give each a folder of its own",
                    folder.string(), other->first.string()));
  }
}

AgentFiles files_of(const AgentSpec& agent, const SeatConfig& seat, const SnapshotContext& context) {
  if (context.sandbox && !agent.program.empty()) check_bounds(agent, *context.sandbox);
  try {
    return FileFinder(agent, context).find(seat);
  } catch (const fs::filesystem_error& error) {
    throw InputError(error.path1().string() + ": " + error.code().message());
  }
}

}  // namespace holmgang::lab
