#pragma once

#include "cli/command.hpp"
#include "lab/roster/lineup.hpp"
#include "lab/tournament/tournament.hpp"

// What the commands that play into a results database have in common.
namespace holmgang::cli {

Argument no_sandbox_flag();

/// Without the entrants and the format. `command` is the command's name, and `own_flags` are those that only
/// it has, and that bear on the results.
lab::TournamentSpec tournament_spec_from(const Invocation& invocation, const std::string& command,
                                         std::vector<Argument> own_flags, int usual_matches = 0);

/// Those of a Tournament or of a CardRun.
struct RunSteps {
  template <class Run>
  explicit RunSteps(Run& run)
      : enrol(std::bind_front(&Run::enrol, &run)),
        size(std::bind_front(&Run::size, &run)),
        play([&run](lab::Runner& runner, const lab::Tournament::OnProgress& on_progress) {
          run.play(runner, on_progress);
        }) {}

  std::function<std::vector<lab::AgentChange>()> enrol;
  std::function<lab::Schedule::Size()> size;
  std::function<void(lab::Runner&, const lab::Tournament::OnProgress&)> play;
};

/// Enrols the lineup and plays what is missing, with notes and a progress bar. Returns how many it played.
std::int64_t enrol_and_play(const Invocation& invocation, const lab::Lineup& lineup,
                            const lab::Tournament& tournament, const RunSteps& steps);

}  // namespace holmgang::cli
