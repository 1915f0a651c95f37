#include "holmgang/cli.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <system_error>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "core/text.hpp"

namespace holmgang {
namespace {

int report(const char* message, int status) {
  std::fprintf(stderr, "holmgang: %s\n", printable(message).c_str());
  return status;
}

}  // namespace

int run_cli(const Registry& registry, int argc, const char* const* argv) {
  using namespace cli;
  // Past a file size limit, a write should fail and be cleaned up, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = dispatch(
        {match_command(),         watch_command(),         play_command(),         serve_command(),
         new_command(),           check_command(),         agent_command(),        compare_command(),
         tournament_command(),    results_command(),       ratings_command(),      report_command(),
         list_command(),          describe_command(),      map_generate_command(), map_import_command(),
         map_info_command(),      map_export_command(),    path_command(),         replay_verify_command(),
         replay_export_command(), chain_analyse_command(), chain_fit_command(),    chain_tune_command(),
         balance_command(),       train_command(),         bench_command(),        completion_command(),
         ray_worker_command()},
        registry, argc, argv);
    if (std::fflush(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return status;
  } catch (const InputError& error) {
    report(error.what(), 2);
    print_log(stderr, error.details());
    return 2;
  } catch (const std::bad_alloc&) {
    return report("out of memory", 1);
  } catch (const std::exception& error) {
    return report(error.what(), 1);
  }
}

}  // namespace holmgang
