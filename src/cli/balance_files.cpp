#include "cli/balance_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/output.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/environment.hpp"
#include "lab/report/report_page.hpp"

namespace holmgang::cli {
namespace {

namespace balancing = lab::balancing;

constexpr const char* balance_json_file = "balance.json";
constexpr const char* balance_page_file = "balance.html";

std::vector<std::string> rung_names_from(const Invocation& invocation, const balancing::Request& request) {
  if (!invocation.has("--names")) return balancing::default_preset_names(request);
  const std::string list = invocation.text("--names");
  std::vector<std::string> names;
  for (const std::string_view item : split(list, ',')) {
    const std::string name(trimmed(item));
    // agent.toml would be taken for a folder's manifest, and the marks for an agent's name or parameters.
    if (name.empty() || name == "agent" || name != printable(name) ||
        name.find_first_of("/:=") != std::string::npos)
      throw InputError("--names: " + in_quotes(name) + " cannot name a preset");
    with_place("--names", [&] { check_visible_name(name); });
    if (std::ranges::count(names, name) > 0)
      throw InputError("--names: " + in_quotes(name) + " is given twice");
    names.push_back(name);
  }
  if (names.size() != request.targets.size()) {
    throw InputError(fmt::format("--names: {} for {}", counted(std::ssize(names), "name"),
                                 counted(std::ssize(request.targets), "target")));
  }
  return names;
}

/// With a space in front.
std::string shell_word(const std::string& text) {
  std::string unmarked = text;
  std::erase_if(unmarked, [](char c) { return c == '=' || c == ',' || c == ':' || c == '%'; });
  return " " + (shell_quoted(unmarked) == unmarked ? text : shell_quoted(text));
}

std::string text_if_any(const std::filesystem::path& file) {
  return is_file(file) ? read_file(file, limits::configuration_bytes) : "";
}

std::string flag_as_given(const Invocation& invocation, const std::string& flag) {
  std::string words;
  for (const std::string& given : invocation.all(flag)) words += " " + flag + shell_word(given);
  return words;
}

}  // namespace

BalanceFiles::BalanceFiles(const Invocation& invocation, const balancing::Request& request)
    : invocation_(invocation), folder_(invocation.text("--output")) {
  if (folder_.empty()) {
    if (invocation.has("--names")) throw InputError("--names needs -o");
    return;
  }
  rungs_.reserve(request.targets.size());
  names_ = rung_names_from(invocation, request);
  for (const std::string& name : names_)
    rungs_.push_back(balancing::rung_files(request.knobs, folder_, name));
  std::vector<std::filesystem::path> files = toml_files();
  for (const std::filesystem::path& file : files) {
    if (std::ranges::count(files, file) > 1)
      throw InputError("--names: two answers would share " + file.string());
  }
  files.insert(files.end(), {folder_ / balance_json_file, folder_ / balance_page_file});
  if (invocation.has("--db") &&
      std::ranges::count(files, whole_path(invocation.text("--db")), whole_path) > 0)
    throw InputError("--db names a file that -o would write");
}

std::vector<std::filesystem::path> BalanceFiles::toml_files() const {
  std::vector<std::filesystem::path> files;
  for (const balancing::RungFiles& rung : rungs_) files.insert(files.end(), {rung.preset, rung.config});
  std::erase(files, std::filesystem::path());
  return files;
}

bool BalanceFiles::has_command(std::string_view head, std::string_view before) const {
  const auto is_of = [&](const std::string& program) {
    return head.find(fmt::format("{}{} balance ", before, shell_quoted(program))) != std::string_view::npos;
  };
  return is_of("holmgang") || is_of(invocation_.program) || is_of(invocation_.text("GAME"));
}

bool BalanceFiles::is_own_toml(std::string_view head) const {
  return head.starts_with("# ") && has_command(head.substr(0, head.find('\n')), "# ");
}

void BalanceFiles::prepare() const {
  if (folder_.empty()) return;
  const std::vector<std::filesystem::path> files = toml_files();
  for (const std::filesystem::path& file : files) {
    check_distinct(invocation_.text("--config"), file);
    for (const std::string& agent : invocation_.all("AGENT")) check_distinct(agent, file);
  }
  make_folder(folder_);
  for (const std::filesystem::path& preset : files)
    check_writable_as(preset, "a preset that balance wrote",
                      [&](std::string_view head) { return is_own_toml(head); });
  check_writable_as(folder_ / balance_json_file, "the JSON of balance", [&](std::string_view head) {
    return head.starts_with('{') && has_command(head, R"("command": ")");
  });
  check_writable_as(folder_ / balance_page_file, ".html");
}

void BalanceFiles::spare_reached(const balancing::Findings& findings) {
  for (std::size_t i = 0; i < rungs_.size(); ++i) {
    const std::filesystem::path earlier = folder_ / (names_[i] + ".toml");
    if (findings.answers[i].reached || !balancing::says_reached(text_if_any(earlier))) continue;
    rungs_[i] = balancing::rung_files(findings.ladder.knobs(), folder_, names_[i] + "-unreached");
    print_note(fmt::format("{} reached its target, so it stays as it is", earlier.string()));
  }
  prepare();
}

void BalanceFiles::add_to(Value& summary) const {
  const auto or_null = [](const std::filesystem::path& file) {
    return file.empty() ? Value() : Value(file.filename().string());
  };
  Value::List results = summary["results"].list();
  for (std::size_t i = 0; i < results.size(); ++i) {
    const balancing::RungFiles files = rungs_.empty() ? balancing::RungFiles() : rungs_[i];
    results[i].set("preset", or_null(files.preset));
    results[i].set("config", or_null(files.config));
  }
  summary.set("results", std::move(results));
}

void BalanceFiles::write(const balancing::Request& request, const MatchSpec& match,
                         const balancing::Findings& findings, const Value& summary) const {
  if (folder_.empty()) return;
  const balancing::Ladder& ladder = findings.ladder;
  for (std::size_t i = 0; i < rungs_.size(); ++i) {
    const balancing::Answer& answer = findings.answers[i];
    const MatchSpec rung = turned(match, ladder.knobs(), ladder.at(answer.value));
    const std::string comment = rung_comment(request, answer, rungs_[i], summary["command"].text());
    if (!rungs_[i].preset.empty())
      write_file(rungs_[i].preset, comment + balancing::preset_text(rung.plan.teams.front(), folder_));
    if (!rungs_[i].config.empty()) write_file(rungs_[i].config, comment + balancing::config_text(rung));
    // It was measured with the preset that has now been replaced.
    std::filesystem::path companion = rungs_[i].preset.empty() ? rungs_[i].config : rungs_[i].preset;
    companion.replace_extension(".config.toml");
    if (std::ranges::count(toml_files(), companion) == 0 && is_own_toml(text_if_any(companion)))
      std::filesystem::remove(companion);
  }
  write_file(folder_ / balance_json_file, to_json(summary, JsonStyle::indented) + "\n");
  // A page is handed out, so it does not say where the database lies.
  Value shown = summary;
  shown.set("database", Value());
  write_file(folder_ / balance_page_file, lab::report_page("balance", shown));
}

void BalanceFiles::print(const balancing::Request& request) const {
  if (folder_.empty()) return;
  for (const std::filesystem::path& file : toml_files()) print_written(file, false);
  for (const char* file : {balance_json_file, balance_page_file}) print_written(folder_ / file, false);

  const auto& [preset, config] = rungs_.front();
  std::vector<std::string> agents = invocation_.all("AGENT");
  if (!preset.empty()) agents.front() = preset;
  std::ranges::rotate(agents, agents.end() - request.team);
  std::string line = shell_quoted(invocation_.started_as) + " match" + shell_word(invocation_.text("GAME"));
  for (const std::string& agent : agents) line += shell_word(agent);
  line += flag_as_given(invocation_, "--map");
  line += config.empty() ? flag_as_given(invocation_, "--config") + flag_as_given(invocation_, "--set")
                         : " --config" + shell_word(config);
  fmt::print("\nTo play the first: {}\n", printable(line));
}

std::string balance_command_line(const Invocation& invocation, Seed seed) {
  const std::set<std::string> left_out{"-o,--output", "--names", "--jobs", "--ray",
                                       "--json",      "--seed",  "--db"};
  std::string line = shell_quoted(invocation.program) + " balance";
  for (const Argument& argument : balance_command().arguments) {
    if (left_out.contains(argument.name)) continue;
    const bool is_flag = argument.name.starts_with('-');
    for (const std::string& given : invocation.all(argument.name))
      line +=
          (is_flag ? " " + argument.name : "") + (is_flag && argument.value.empty() ? "" : shell_word(given));
  }
  return fmt::format("{} --seed {}", line, seed);
}

}  // namespace holmgang::cli
