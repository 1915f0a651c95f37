#include "hosting/programs/programs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "holmgang/core/text.hpp"
#include "hosting/process/run_command.hpp"
#include "hosting/programs/bounds.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/known_programs.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

/// The first entry of sys.path is the working folder, whose files must not shadow the standard library's.
constexpr const char* python_host =
    "import sys; sys.path[:] = filter(None, sys.path); from holmgang._host import main; main()";
constexpr double longest_sandboxed_build = 600;

void equip(Job& job, const Interpreter& interpreter) {
  job.readable.insert(job.readable.end(), interpreter.files.begin(), interpreter.files.end());
  job.variables.insert(interpreter.variables.begin(), interpreter.variables.end());
}

Language language_run_by(const std::string& word) {
  if (word == "python" || word == "python3") return Language::python;
  return word == "node" ? Language::javascript : Language::other;
}

bool is_java_tool(const std::string& word) { return word == "java" || word == "javac"; }

/// An agent has no terminal of its own, so a debugger in it needs the name of ours.
void offer_terminal(Job& job) {
  std::array<char, 256> name{};
  if (ttyname_r(STDIN_FILENO, name.data(), name.size()) == 0)
    job.variables["HOLMGANG_TERMINAL"] = name.data();
}

/// The kernel would say only that there is no such file, or that its format is wrong.
void check_first_line(const std::string& name, const fs::path& file) {
  if (!find_executable(file)) return;
  std::string start(256, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  const std::string_view line = std::string_view(start).substr(0, start.find('\n'));
  if (line.starts_with("\xef\xbb\xbf#!"))
    throw InputError(name + " has a byte order mark (BOM) before its #! line; save it without one");
  if (line.starts_with("#!") && line.ends_with('\r'))
    throw InputError(name + " has Windows line ends (CRLF), which break its #! line; save it with LF");
}

/// With the program's own files.
Launch launch_of(Job job, const Snapshot& source, std::optional<Sandbox> caps) {
  if (source.root.empty()) {
    job.readable.insert(job.readable.end(), source.copied.begin(), source.copied.end());
  } else {
    job.root = source.root;
    job.copied.assign(source.copied.begin(), source.copied.end());
    if (caps) caps->share.clear();  // It has its own copy of them.
  }
  job.readable.insert(job.readable.end(), source.installations.begin(), source.installations.end());
  job.hides_engine = source.hides_engine;
  Launch launch = caps ? confined(job, *caps) : unconfined(job);
  launch.most_sleep = source.most_sleep;
  return launch;
}

template <class Work>
auto blaming_the_host(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw HostError(error);
  }
}

std::string agent_place(const AgentSpec& agent) { return "agent " + in_quotes(agent.name); }

/// The original of the file that is named, or that a folder's command starts with. Empty for a shell's line.
fs::path main_file_of(const Snapshot& source) {
  if (source.program.starts_with(command_prefix)) return {};
  const fs::path stored = below_root(source.root, source.program);
  if (!fs::is_directory(stored)) return source.program;
  const CommandLine line(command_in(stored, read_manifest(stored)));
  return line.plain ? (fs::path(source.program) / line.words.front()).lexically_normal() : fs::path();
}

}  // namespace

void refuse_broken(const std::vector<InputError>& failures) {
  if (failures.size() == 1) throw InputError(failures.front());
  if (failures.empty()) return;
  std::string details;
  for (const InputError& error : failures) {
    details += fmt::format("{}\n", error.what());
    for (const std::string_view line : split(trimmed(error.details()), '\n')) {
      if (!line.empty()) details += fmt::format("    {}\n", line);
    }
  }
  throw InputError(fmt::format("{} agents cannot be run", failures.size()), details);
}

Programs::Programs(const Registry& registry, Hosting hosting, const std::vector<Snapshot>& snapshots)
    : registry_(&registry), hosting_(std::move(hosting)) {
  if (const auto fault = find_invalid(ref_to(hosting_))) throw InputError(*fault);
  for (Snapshot snapshot : snapshots) {
    snapshot.root = whole_path(snapshot.root);
    snapshots_[snapshot.id] = snapshot;
  }
}

std::vector<AgentSpec> agents_in(const MatchPlan& plan) {
  std::vector<AgentSpec> agents = plan.teams;
  for (const SeatSpec& seat : plan.seats) agents.push_back(seat.agent);
  return agents;
}

std::vector<AgentSpec> programs_among(const std::vector<AgentSpec>& teams) {
  std::vector<AgentSpec> programs;
  std::set<std::string> seen;
  for (const AgentSpec& team : teams) {
    for (const AgentSpec& member : members_of(team)) {
      if (!member.program.empty() && seen.insert(member.program).second) programs.push_back(member);
    }
  }
  return programs;
}

void Programs::prepare(const std::vector<AgentSpec>& agents, const MatchHooks& hooks) {
  std::vector<InputError> failures;
  for (const AgentSpec& agent : programs_among(agents)) {
    try {
      prepare_one(agent, hooks);
    } catch (const HostError& error) {
      with_place(agent_place(agent), [&] { throw InputError(error.cause()); });
    } catch (const InputError& error) {
      failures.push_back(error);
    }
  }
  refuse_broken(failures);
}

void Programs::prepare(const MatchPlan& plan, const MatchHooks& hooks) {
  prepare(agents_in(plan), hooks);
  if (!policies_.empty()) policy_seats(resolve(*registry_, plan));
}

void Programs::prepare_one(const AgentSpec& agent, const MatchHooks& hooks) {
  if (agent.program.empty() || launches_.contains(agent.program) || is_policy(agent.program)) return;
  with_place(agent_place(agent), [&] {
    const Snapshot source = source_of(agent);
    if (!source.built) run_build(source, hooks);
    const fs::path main_file = main_file_of(source);
    const Language language = language_of(main_file.string());
    if (language == Language::policy) {
      const fs::path file = policy_file(main_file, source);
      load_policy(file);
      policies_[agent.program] = file;
      return;
    }
    if (language == Language::onnx) onnx_models_.insert(agent.program);
    require_sandbox(hooks);
    Job job = job_for(source, hooks);
    if (!hosting_.clocks) offer_terminal(job);
    launches_[agent.program] = launch_of(std::move(job), source, hosting_.sandbox);
    if (!hosting_.sandbox) remember_program(source.program);
  });
}

void Programs::build(const AgentSpec& agent, const MatchHooks& hooks) {
  if (!agent.program.empty()) with_place(agent_place(agent), [&] { run_build(source_of(agent), hooks); });
}

void Programs::include(Programs other) {
  snapshots_.merge(other.snapshots_);
  launches_.merge(other.launches_);
  policies_.merge(other.policies_);
  onnx_models_.merge(other.onnx_models_);
}

PolicySeats Programs::policy_seats(const MatchConfig& config) const {
  const auto make_encoder = [&](const Settings& options) {
    return registry_->game(config.game).encoder(config, options);
  };
  PolicySeats seats;
  std::map<std::string, SharedPolicy> loaded;
  for (Seat seat = 0; seat < std::ssize(config.seats); ++seat) {
    const auto file = policies_.find(config.seats[seat].program);
    if (file == policies_.end()) continue;
    with_place("agent " + in_quotes(config.seats[seat].name), [&] {
      SharedPolicy& policy = loaded[file->first];
      if (!policy) policy = load_policy(file->second);
      with_place(file->second.filename(), [&] { seats.add(config, seat, policy, make_encoder); });
    });
  }
  return seats;
}

fs::path Programs::policy_file(const fs::path& original, const Snapshot& source) const {
  fs::path file = below_root(source.root, original);
  // A pipe, which a build may have put there, would never end.
  if (!is_file(file)) throw InputError(original.string() + ": there is no such file");
  // No sandbox stands between the engine and the file.
  if (hosting_.sandbox)
    check_stays_within(file, source.root.empty() ? source.folder : source.root, *hosting_.sandbox);
  return file;
}

void Programs::require_sandbox(const MatchHooks& hooks) {
  if (hosting_.sandbox && !sandbox_works_) blaming_the_host([&] { check_sandbox(*hosting_.sandbox, hooks); });
  sandbox_works_ = true;
}

Snapshot Programs::source_of(const AgentSpec& agent) const {
  if (const auto snapshot = snapshots_.find(agent.program); snapshot != snapshots_.end())
    return snapshot->second;

  if (hosting_.sandbox) check_bounds(agent, *hosting_.sandbox);
  Snapshot source{.program = agent.program, .folder = fs::current_path(), .trusted = agent.preset.empty()};
  if (agent.program.starts_with(command_prefix)) {
    for (const fs::path& file : files_named_by(agent.program)) {
      const Paths files = source.trusted ? installed_with(file) : Paths{file};
      source.copied.insert(source.copied.end(), files.begin(), files.end());
    }
    return source;
  }
  std::error_code unreadable;
  const fs::path path = fs::canonical(agent.program, unreadable);
  if (path.empty()) throw InputError(agent.program + ": there is no such file or folder");
  source.program = path;
  source.trusted = false;
  source.copied = {path};
  if (const std::optional<fs::path> weights = external_data_of(path)) source.copied.push_back(*weights);
  if (fs::is_directory(path)) {
    source.folder = path;
  } else if (hosting_.sandbox) {
    source.folder = path.parent_path();
  }
  return source;
}

fs::path Programs::as_seen(const fs::path& original, const Snapshot& source) const {
  return hosting_.sandbox ? original : below_root(source.root, original);
}

Job Programs::job_for(const Snapshot& source, const MatchHooks& hooks) {
  if (source.program.starts_with(command_prefix))
    return shell_job(source.program.substr(command_prefix.size()), source, hooks);
  if (fs::is_directory(below_root(source.root, source.program))) return folder_job(source, hooks);
  if (language_of(source.program) == Language::other)
    throw InputError(source.program + " is neither .py nor .js");
  Job job = script_job(as_seen(source.program, source), hooks);
  job.folder = as_seen(source.folder, source);
  return job;
}

Job Programs::folder_job(const Snapshot& source, const MatchHooks& hooks) {
  const fs::path folder = source.program, stored = below_root(source.root, folder);
  const std::string command = command_in(stored, read_manifest(stored));
  const CommandLine line(command);
  if (!line.plain || language_of(line.words.front()) == Language::other)
    return shell_job(command, source, hooks);
  const fs::path script = (folder / line.words.front()).lexically_normal();
  if (!is_present(below_root(source.root, script)))
    throw InputError(script.string() + ": there is no such file");
  Job job = script_job(as_seen(script, source), hooks);
  job.command.insert(job.command.end(), line.words.begin() + 1, line.words.end());
  job.folder = as_seen(folder, source);
  return job;
}

Job Programs::script_job(const fs::path& file, const MatchHooks& hooks) {
  const Language written = language_of(file.string());
  const Language language = written == Language::onnx ? Language::python : written;
  const Interpreter& runner = interpreter(language, hooks);
  if (written == Language::onnx && !runner.has_onnxruntime) {
    throw HostError(InputError(
        fmt::format("an .onnx file needs ONNX Runtime; run `{} -m pip install onnxruntime`, or name another "
                    "Python in HOLMGANG_PYTHON",
                    shell_quoted(runner.executable.string()))));
  }
  Job job{{runner.executable, file}};
  if (language == Language::python) job.command = {runner.executable, "-c", python_host, file};
  equip(job, runner);
  return job;
}

Job Programs::shell_job(const std::string& line, const Snapshot& source, const MatchHooks& hooks) {
  const CommandLine parsed(line);
  Job job{{"/bin/sh", "-c", line}, as_seen(source.folder, source)};
  for (const std::string& name : parsed.programs) {
    const bool is_on_path = name.find('/') == std::string::npos;
    check_first_line(name, is_on_path ? find_executable(name).value_or("/")
                                      : below_root(source.root, whole_path(source.folder / fs::path(name))));
  }
  std::string path;
  std::map<std::string, fs::path> runners;
  const auto offer = [&](const Interpreter& runner) {
    equip(job, runner);
    path += runner.executable.parent_path().string() + ":";
    return runner.executable;
  };
  for (const std::string& word : parsed.words) {
    if (const Language language = language_run_by(word); language != Language::other) {
      runners[word] = offer(interpreter(language, hooks));
    } else if (is_java_tool(word) && std::ranges::count(parsed.programs, word) > 0) {
      runners[word] = offer(blaming_the_host([&] { return find_java_tool(word); }));
    } else if (source.trusted && word.find('/') == std::string::npos) {
      // Only the organiser's words widen the sandbox.
      if (const auto tool = find_executable(word)) equip(job, {.files = installed_with(*tool)});
    }
  }
  // A script that the line starts may run an interpreter in turn, and would find it outside the sandbox.
  const bool starts_others = !parsed.plain || language_run_by(parsed.words.front()) == Language::other;
  for (const Language language : {Language::python, Language::javascript}) {
    if (const Interpreter* runner =
            hosting_.sandbox && starts_others ? any_interpreter(language, hooks) : nullptr)
      offer(*runner);
  }
  job.variables["PATH"] = path + search_path();
  if (!parsed.plain) return job;

  // Without a shell in between, a crash is reported as the signal that it was.
  const std::string& first = parsed.words.front();
  if (first == "exit" || first == "exec" || first == "cd" || first == ".") return job;
  job.command = parsed.words;
  job.command.front() = runners.contains(first) ? runners[first] : executable_for(first, source);
  return job;
}

fs::path Programs::executable_for(const std::string& word, const Snapshot& source) const {
  std::optional<fs::path> found;
  if (word.find('/') != std::string::npos) {
    const fs::path file = (fs::path(source.folder) / word).lexically_normal();
    const bool is_installed =
        is_system_path(file) || std::ranges::any_of(source.installations, [&](const std::string& top) {
          return is_within(file, top);
        });
    if (find_executable(is_installed ? file : below_root(source.root, file)))
      found = is_installed ? file : as_seen(file, source);
  } else if (hosting_.sandbox && !source.trusted) {
    found =
        find_executable(word, [&](const fs::path& tool) { return is_open_to_all(tool, *hosting_.sandbox); });
    if (const auto hidden = found ? std::nullopt : find_executable(word)) {
      throw InputError(fmt::format(
          "it runs {}, which the sandbox hides; if it may, add --share with that program's folder",
          real_path(*hidden).string()));
    }
    if (found && !is_system_path(*found)) found = real_path(*found);
  } else {
    found = find_executable(word);
  }
  if (!found)
    throw InputError(fmt::format("there is no program {}, or it may not be executed", in_quotes(word)));
  return *found;
}

void Programs::run_build(const Snapshot& source, const MatchHooks& hooks) {
  if (source.program.starts_with(command_prefix) ||
      !fs::is_directory(below_root(source.root, source.program)))
    return;
  const std::string line = read_manifest(below_root(source.root, source.program)).build;
  if (line.empty()) return;
  require_sandbox(hooks);
  Job job = shell_job(line, source, hooks);
  job.writes_folder = true;
  // Under Python, the wheel's SDK is beside the virtual environment's link to the interpreter.
  Paths sdk = cpp_sdk();
  if (sdk.empty() && hosting_.python.starts_with('/')) sdk = cpp_sdk(hosting_.python);
  if (!sdk.empty()) equip(job, {.files = sdk, .variables = {{"holmgang_DIR", sdk.front()}}});
  // A compiler needs more room than an agent.
  std::optional<Sandbox> caps = hosting_.sandbox;
  if (caps) *caps = {std::max(caps->max_memory, 4096), std::max(caps->max_processes, 256), caps->share};
  const CommandResult result =
      run_command(launch_of(job, source, caps), caps ? longest_sandboxed_build : 1e6, caps, hooks);
  if (!result.failure) return;
  throw InputError(fmt::format("its build {} ({} in {})", *result.failure, in_quotes(line), source.program),
                   result.output.ending());
}

const Interpreter* Programs::any_interpreter(Language language, const MatchHooks& hooks) {
  try {
    return &interpreter(language, hooks);
  } catch (const HostError&) {
    return nullptr;
  }
}

const Interpreter& Programs::interpreter(Language language, const MatchHooks& hooks) {
  if (!interpreters_.contains(language)) {
    interpreters_[language] = blaming_the_host([&] {
      return language == Language::python ? find_python(*registry_, hosting_, hooks) : find_node(hooks);
    });
  }
  return interpreters_[language];
}

}  // namespace holmgang
