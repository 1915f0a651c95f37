#include "hosting/programs/programs.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "core/text.hpp"
#include "hosting/process/errand.hpp"
#include "hosting/programs/command_line.hpp"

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

/// An agent has no terminal of its own, so a debugger in it needs the name of ours.
void offer_terminal(Job& job) {
  std::array<char, 256> name{};
  if (ttyname_r(STDIN_FILENO, name.data(), name.size()) == 0)
    job.variables["HOLMGANG_TERMINAL"] = name.data();
}

}  // namespace

Programs::Programs(Hosting hosting) : hosting_(std::move(hosting)) {
  if (const auto fault = find_invalid(ref_to(hosting_))) throw InputError(*fault);
}

void Programs::prepare(const MatchConfig& config, const MatchHooks& hooks) {
  const Failures failures = prepare_what_can_be(config, hooks);
  if (failures.size() == 1) throw InputError(failures.begin()->second);
  if (failures.empty()) return;
  std::string details;
  for (const auto& [program, error] : failures) {
    details += fmt::format("{}\n", error.what());
    for (const std::string_view line : split(trimmed(error.details()), '\n')) {
      if (!line.empty()) details += fmt::format("    {}\n", line);
    }
  }
  throw InputError(fmt::format("{} agents cannot be run", failures.size()), details);
}

Programs::Failures Programs::prepare_what_can_be(const MatchConfig& config, const MatchHooks& hooks) {
  Failures failures;
  for (const SeatConfig& seat : config.seats) {
    if (seat.program.empty() || launches_.contains(seat.program) || failures.contains(seat.program)) continue;
    if (hosting_.sandbox && launches_.empty() && failures.empty()) check_sandbox(*hosting_.sandbox, hooks);
    try {
      Job job = with_place("agent " + in_quotes(seat.name), [&] { return job_for(seat.program, hooks); });
      if (!hosting_.clocks) offer_terminal(job);
      launches_[seat.program] = hosting_.sandbox ? confined(job, *hosting_.sandbox) : unconfined(job);
    } catch (const InputError& error) {
      failures.emplace(seat.program, error);
    }
  }
  return failures;
}

Job Programs::job_for(const std::string& program, const MatchHooks& hooks) {
  std::error_code unreadable;
  if (program.starts_with(command_prefix)) {
    // Whoever runs the match wrote this line, so the files that it names are the agent's own.
    const std::string line = program.substr(command_prefix.size());
    Job job = shell_job(line, fs::current_path(), hooks);
    for (const std::string& word : CommandLine(line).words) {
      if (!fs::is_regular_file(word, unreadable)) continue;
      const Paths files = installed_with(fs::absolute(word).lexically_normal());
      job.readable.insert(job.readable.end(), files.begin(), files.end());
    }
    return job;
  }
  const fs::path path = fs::canonical(program, unreadable);
  if (path.empty()) throw InputError(program + ": there is no such file or folder");
  if (!fs::is_directory(path)) {
    if (language_of(path.string()) == Language::other) throw InputError(program + " is neither .py nor .js");
    Job job = script_job(path, hooks);
    job.folder = hosting_.sandbox ? path.parent_path() : fs::current_path();
    job.readable.push_back(path);
    return job;
  }
  // A stranger may have written these lines, so they open nothing outside the folder.
  const Manifest manifest = read_manifest(program);
  if (!manifest.build.empty()) build(manifest.build, path, hooks);
  const CommandLine line(fs::is_regular_file(path / manifest.command, unreadable)
                             ? shell_quoted(manifest.command)
                             : manifest.command);
  const bool is_script = line.plain && language_of(line.words.front()) != Language::other;
  if (is_script && !fs::exists(path / line.words.front(), unreadable))
    throw InputError((fs::path(program) / line.words.front()).string() + ": there is no such file");
  Job job =
      is_script ? script_job(path / line.words.front(), hooks) : shell_job(manifest.command, path, hooks);
  if (is_script) job.command.insert(job.command.end(), line.words.begin() + 1, line.words.end());
  job.folder = path;
  job.readable.push_back(path);
  return job;
}

Job Programs::script_job(const fs::path& file, const MatchHooks& hooks) {
  const Language language = language_of(file.string());
  const Interpreter& runner = interpreter(language, hooks);
  Job job{{runner.executable, file}};
  if (language == Language::python) job.command = {runner.executable, "-c", python_host, file};
  equip(job, runner);
  return job;
}

Job Programs::shell_job(const std::string& line, const fs::path& folder, const MatchHooks& hooks) {
  const CommandLine parsed(line);
  Job job{{"/bin/sh", "-c", line}, folder};
  std::string path;
  for (const std::string& word : parsed.words) {
    if (const Language language = language_run_by(word); language != Language::other) {
      const Interpreter& runner = interpreter(language, hooks);
      equip(job, runner);
      path += runner.executable.parent_path().string() + ":";
    } else if (const auto tool = word.find('/') == std::string::npos ? find_executable(word) : std::nullopt) {
      equip(job, {.files = installed_with(*tool)});
    }
  }
  job.variables["PATH"] = path + search_path();
  if (!parsed.plain) return job;

  // Without a shell in between, a crash is reported as the signal that it was.
  job.command = parsed.words;
  std::string& first = job.command.front();
  if (const Language language = language_run_by(first); language != Language::other) {
    first = interpreter(language, hooks).executable;
  } else if (const auto found =
                 find_executable(first.find('/') == std::string::npos ? first : (folder / first).string())) {
    first = *found;
  } else if (first == "exit" || first == "exec" || first == "cd" || first == ".") {
    job.command = {"/bin/sh", "-c", line};
  } else {
    throw InputError(fmt::format("there is no program {}, or it may not be executed", in_quotes(first)));
  }
  return job;
}

void Programs::build(const std::string& line, const fs::path& folder, const MatchHooks& hooks) {
  Job job = shell_job(line, folder, hooks);
  job.writes_folder = true;
  if (const Paths sdk = cpp_sdk(); !sdk.empty())
    equip(job, {.files = sdk, .variables = {{"holmgang_DIR", sdk.front()}}});
  // A compiler needs more room than an agent.
  std::optional<Sandbox> caps = hosting_.sandbox;
  if (caps) *caps = {std::max(caps->max_memory, 4096), std::max(caps->max_processes, 256), caps->share};
  const ErrandResult result = caps ? run_errand(confined(job, *caps), longest_sandboxed_build, caps, hooks)
                                   : run_errand(unconfined(job), 1e6, caps, hooks);
  if (!result.failure) return;
  throw InputError(fmt::format("its build {} ({} in {})", *result.failure, in_quotes(line), folder.string()),
                   result.output.ending());
}

const Interpreter& Programs::interpreter(Language language, const MatchHooks& hooks) {
  if (!interpreters_.contains(language))
    interpreters_[language] = language == Language::python ? find_python(hosting_, hooks) : find_node(hooks);
  return interpreters_[language];
}

}  // namespace holmgang
