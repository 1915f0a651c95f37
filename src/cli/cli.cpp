#include "holmgang/cli.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/process/host_troubles.hpp"

namespace holmgang {
namespace {

int report(const char* message, int status) {
  std::fprintf(stderr, "holmgang: %s\n", printable(message).c_str());
  return status;
}

/// glibc reserves 64 MiB of addresses for each thread's heap, which would soon use up a `ulimit -v`.
void fit_heaps_to_address_limit() {
#ifdef M_ARENA_MAX
  constexpr rlim_t bytes_for_a_heap = 512U << 20U, most_heaps = 256;
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX,
            static_cast<int>(std::clamp<rlim_t>(limit.rlim_cur / bytes_for_a_heap, 1, most_heaps)));
#endif
}

/// In the order of the help.
std::vector<cli::Command> all_commands() {
  using namespace cli;
  return {
      match_command(),  //
      watch_command(),         play_command(),          serve_command(),
      new_command(),           check_command(),         agent_command(),
      compare_command(),       tournament_command(),    evaluate_command(),
      results_command(),       ratings_command(),       report_command(),
      league_new_command(),    league_roster_command(), league_link_command(),
      league_serve_command(),  league_import_command(), league_run_command(),
      league_grades_command(), league_appeal_command(), league_feedback_command(),
      league_export_command(), list_command(),          describe_command(),
      map_generate_command(),  map_import_command(),    map_info_command(),
      map_export_command(),    path_command(),          replay_verify_command(),
      replay_export_command(), replay_fork_command(),   chain_analyse_command(),
      chain_fit_command(),     chain_tune_command(),    balance_command(),
      train_command(),         bench_command(),         conform_command(),
      completion_command(),    types_command(),         common_types_command(),
      ray_worker_command(),
  };
}

}  // namespace

int run_cli(const Registry& registry, int argc, const char* const* argv) {
  using namespace cli;
  // Past a file size limit, a write should fail and be cleaned up, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  fit_heaps_to_address_limit();
  raise_descriptor_limit();
  try {
    const int status = dispatch(all_commands(), registry, argc, argv);
    if (std::fflush(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    // A command goes on after a flush of its own has failed, so that it still stores its work.
    if (std::ferror(stdout) != 0) return report("cannot write the output", 1);
    return status;
  } catch (const InputError& error) {
    report(error.what(), 2);
    print_log(stderr, error.details());
    return 2;
  } catch (const std::exception& error) {
    return report(cause_of(error), 1);
  }
}

}  // namespace holmgang
