#include "cli/league_options.hpp"

namespace holmgang::cli {

Argument league_folder_argument() { return {"DIR", "", "The league's folder", Count::one}; }

league::RefereeOptions referee_options_from(const Invocation& invocation) {
  return {.jobs = jobs_from(invocation), .ray = ray_options_from(invocation)};
}

}  // namespace holmgang::cli
