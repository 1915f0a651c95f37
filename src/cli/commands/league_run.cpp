#include <fmt/core.h>

#include "cli/grade_table.hpp"
#include "cli/interruption.hpp"
#include "cli/league_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "holmgang/core/text.hpp"
#include "league/store/store.hpp"

namespace holmgang::cli {
namespace {

void referee_to_the_end(league::League& opened, const Invocation& invocation) {
  league::Referee referee(opened, referee_options_from(invocation));
  ProgressBar bar;
  try {
    while (!referee.is_done()) {
      InterruptionGuard::throw_if_noted();
      const std::shared_ptr<const league::Overview> now = opened.overview();
      bar.show(now->matches_played, now->matches_played + now->matches_missing,
               now->queue.empty() ? "" : counted(std::ssize(now->queue), "trial") + " to come");
    }
  } catch (const std::exception& error) {
    if (!InterruptionGuard::noted() && dynamic_cast<const InputError*>(&error) != nullptr) throw;
    throw std::runtime_error(fmt::format("{}. What was played is safe; run the same command again to go on",
                                         InterruptionGuard::noted() ? "stopped" : cause_of(error)));
  }
}

int run_league(const Invocation& invocation) {
  return run_interruptibly([&](std::optional<InterruptionGuard>& guard) {
    league::League opened(invocation.registry, invocation.text("DIR"));
    if (invocation.has("--final")) opened.store().write(league::call_final);
    guard.emplace();
    referee_to_the_end(opened, invocation);
    print_grades(opened, invocation.has("--json"));
  });
}

}  // namespace

Command league_run_command() {
  return {"league run", "Play a league's missing matches, with no site",
          with_runner_flags({league_folder_argument(),
                             {"--final", "", "Play everyone's final now, whatever the deadline"},
                             json_flag()}),
          "league run ai101", run_league};
}

}  // namespace holmgang::cli
