#include "cli/lineup_options.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/interruption.hpp"
#include "cli/lab_options.hpp"
#include "cli/output.hpp"
#include "core/cores.hpp"
#include "holmgang/built_ins.hpp"
#include "hosting/programs/programs.hpp"

namespace holmgang::cli {
namespace {

/// Those that this program adds to Holmgang's own.
std::vector<std::string> agents_added_to(const GameEntry& game) {
  const Registry shipped = built_ins();
  const auto original = std::ranges::find(shipped.games(), game.name, &GameEntry::name);
  std::vector<std::string> names;
  for (const AgentEntry& agent : game.agents) {
    if (original == shipped.games().end() || !original->has_agent(agent.name)) names.push_back(agent.name);
  }
  return names;
}

}  // namespace

lab::Lineup lineup_from(const Invocation& invocation, const lab::Conditions& conditions,
                        const std::vector<std::string>& agents, const Settings& trial_settings) {
  lab::LineupOptions options{
      .compiled_in = agents_added_to(invocation.registry.game(conditions.game)),
      .skips_broken = invocation.given.contains("--skip-broken") && invocation.has("--skip-broken"),
      .plays_here = !invocation.has("--ray"),
      .jobs = std::min(jobs_from(invocation), usable_cores()),
      .hooks = {.heartbeat = InterruptionGuard::throw_if_noted},
      .trial_settings = trial_settings};
  for (const char* flag : {"--share", "--ship"}) {
    for (const std::string& path : invocation.all(flag)) {
      std::error_code unreadable;
      if (!std::filesystem::exists(path, unreadable))
        throw InputError(fmt::format("{}: there is no {}", flag, path));
      options.shared.push_back(whole_path(path));
    }
  }
  try {
    return {invocation.registry, conditions, agents, options};
  } catch (const HostError& error) {
    throw InputError(error.cause());
  }
}

void comment_on_lineup(const Invocation& invocation, const lab::Lineup& lineup,
                       lab::TournamentFormat format) {
  for (const auto& [text, cause] : lineup.skipped()) {
    print_warning(fmt::format("skipping {}: {}", text, cause.what()));
    print_log(stderr, cause.details());
  }
  if (format == lab::TournamentFormat::gauntlet && !lineup.skipped().empty() &&
      lineup.skipped().front().text == invocation.all("AGENT").front())
    throw InputError("--skip-broken: a gauntlet cannot do without its first agent");
  std::vector<std::string> unseen;
  for (const std::filesystem::path& path : lineup.left_behind())
    unseen.push_back(path.lexically_proximate(std::filesystem::current_path()));
  if (!unseen.empty()) {
    print_note(
        fmt::format("scripts that share a folder come alone, so they cannot read {}, which they name; "
                    "--share PATH shows a file to all",
                    first_few(unseen)));
  }
}

Value skipped_json(const std::vector<lab::SkippedAgent>& skipped) {
  Value::List listed;
  for (const auto& [text, cause] : skipped)
    listed.emplace_back(Value::Object{{"agent", text}, {"error", cause.what()}, {"log", cause.details()}});
  return listed;
}

void keep_written_files(const lab::Lineup& lineup, std::filesystem::path database) {
  const std::string stem = database.replace_extension().string() + "-written";
  std::string folder = stem;
  for (int number = 2; std::filesystem::exists(folder); ++number) folder = fmt::format("{}-{}", stem, number);
  if (lineup.copies().rescue_written_files(folder))
    print_note(fmt::format("what agents wrote into their snapshots is kept in {}", folder));
}

std::string first_few(const std::vector<std::string>& names) {
  constexpr std::ptrdiff_t most_named = 3;
  const std::ptrdiff_t named = std::min(std::ssize(names), most_named);
  return fmt::format("{}{}", fmt::join(names.begin(), names.begin() + named, ", "),
                     named < std::ssize(names) ? ", ..." : "");
}

}  // namespace holmgang::cli
