#include "cli/options.hpp"
#include "lab/ray/worker.hpp"

namespace holmgang::cli {
namespace {

int work_for_ray(const Invocation& invocation) {
  constexpr int most_threads = 4096;
  lab::serve_as_worker(invocation.registry, number_from(invocation, "THREADS", 1, most_threads));
}

}  // namespace

Command ray_worker_command() {
  return {.name = "ray-worker",
          .summary = "Play matches for a run with --ray, which starts this on each node",
          .arguments = {{"THREADS", "", "Matches at once", Count::one}},
          .example = "ray-worker 4",
          .run = work_for_ray,
          .hidden = true};
}

}  // namespace holmgang::cli
