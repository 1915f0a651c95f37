#include "lab/ray/shipment.hpp"

#include <link.h>

#include <algorithm>
#include <array>

#include "hosting/programs/bounds.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"
#include "hosting/run.hpp"
#include "lab/roster/file_set.hpp"
#include "lab/roster/mentions.hpp"

namespace holmgang::lab {
namespace {

/// Those that this process has loaded, but for the C and C++ runtime, which every node has its own of.
Value::List libraries_to_ship() {
  Value::List libraries;
  dl_iterate_phdr(
      [](dl_phdr_info* loaded, std::size_t, void* list) {
        constexpr std::array runtime{"ld-",      "libc.so",       "libm.so",     "libdl.so",
                                     "librt.so", "libpthread.so", "libgcc_s.so", "libstdc++.so"};
        const std::filesystem::path path = loaded->dlpi_name;
        const std::string name = path.filename();
        if (path.has_parent_path() &&
            std::ranges::none_of(runtime, [&](const char* start) { return name.starts_with(start); }))
          static_cast<Value::List*>(list)->emplace_back(std::filesystem::absolute(path).string());
        return 0;
      },
      &libraries);
  return libraries;
}

/// Such as an interpreter, which is of no use without the rest of its installation.
bool is_installed_tool(const std::filesystem::path& path) {
  return path.is_absolute() && path.parent_path().filename() == "bin";
}

}  // namespace

Shipment::Shipment(const Registry& registry, const Conditions& conditions,
                   const std::vector<AgentSpec>& entrants, const std::vector<std::string>& extras)
    : setup_{conditions, entrants} {
  if (names_a_file(registry, conditions.map)) setup_.conditions.map = add_path(conditions.map);
  for (const std::string& path : extras) with_place("--ship", [&] { return add_path(path); });
  for (const std::string& path : conditions.hosting.sandbox.value_or(Sandbox{}).share) {
    if (std::filesystem::path(path).is_relative()) with_place("--share", [&] { return add_path(path); });
  }
  for (Snapshot& snapshot : setup_.conditions.snapshots) {
    snapshot.root = add_path(snapshot.root);
    snapshot.built = false;
    programs_[snapshot.id] = snapshot.id;
  }
  for (AgentSpec& entrant : setup_.entrants) {
    for (AgentSpec& member : members_of(entrant)) add_agent(member);
  }
}

void Shipment::add_agent(AgentSpec& agent) {
  const Conditions& conditions = setup_.conditions;
  if (programs_.contains(agent.program) && !conditions.snapshots.empty()) return;
  if (conditions.hosting.sandbox && !agent.program.empty()) check_bounds(agent, *conditions.hosting.sandbox);
  if (!agent.preset.empty()) agent.preset = add_path(agent.preset);
  for (const Setting& setting : agent.settings) {
    if (!setting.value.starts_with('/') && is_file(setting.value)) add_path(setting.value);
  }
  if (agent.program.empty()) return;
  const std::string there = add_program(agent.program);
  programs_[std::exchange(agent.program, there)] = there;
}

std::string Shipment::add_path(const std::string& path) {
  if (!is_present(path)) throw InputError(path + ": there is no such file or folder");
  const std::filesystem::path whole = std::filesystem::absolute(path).lexically_normal();
  paths_.insert(whole);
  if (!setup_.conditions.hosting.sandbox) {
    for (const std::filesystem::path& neighbour : neighbours_named_by(whole)) {
      if (!is_output(neighbour)) paths_.insert(neighbour);
    }
  }
  return "./" + whole.lexically_relative(std::filesystem::current_path()).string();
}

std::string Shipment::add_program(const std::string& program) {
  if (program.starts_with(command_prefix))
    return std::string(command_prefix) + add_command(program.substr(command_prefix.size()));
  return add_path(std::filesystem::weakly_canonical(program));
}

std::string Shipment::add_command(const std::string& line) {
  const CommandLine parsed(line);
  std::string rewritten;
  for (const std::string& word : parsed.words) {
    std::string there = word;
    if (is_file(word) && !is_installed_tool(word)) {
      // Only a plain line can be put together again, so in any other an absolute path is the node's own.
      if (!word.starts_with('/')) {
        add_path(word);
      } else if (parsed.plain) {
        there = add_path(word);
      }
    }
    rewritten += (rewritten.empty() ? "" : " ") + shell_quoted(there);
  }
  return parsed.plain ? rewritten : line;
}

Value Shipment::describe() const {
  return Value::Object{{"program", own_executable().string()},
                       {"libraries", libraries_to_ship()},
                       {"folder", std::filesystem::current_path().string()},
                       {"paths", Value::List(paths_.begin(), paths_.end())},
                       {"sandboxed", setup_.conditions.hosting.sandbox.has_value()},
                       {"setup", to_json(to_value(ref_to(setup_)))}};
}

Batch Shipment::for_nodes(Batch batch) const {
  for (Fixture& fixture : batch.fixtures) {
    for (AgentSpec& team : fixture.teams) {
      for (AgentSpec& member : members_of(team)) {
        if (!member.program.empty()) member.program = programs_.at(member.program);
      }
    }
  }
  return batch;
}

}  // namespace holmgang::lab
