#include "cli/map_options.hpp"
#include "cli/map_summary.hpp"
#include "cli/options.hpp"

namespace holmgang::cli {
namespace {

int generate(const Invocation& invocation) {
  const MapGenerator& generator = invocation.registry.generator(invocation.text("GENERATOR"));
  const Settings settings = map_settings_from(invocation);
  check_map_output(invocation);
  const SharedMap map = generator.generate(settings, seed_from(invocation));
  save_map(*map, invocation.text("--output"));
  print_map_summary(*map, invocation.has("--json"));
  return 0;
}

}  // namespace

Command map_generate_command() {
  return {"map generate",
          "Generate a map and save it",
          {{"GENERATOR", "", "See `holmgang list generators`", Count::one},
           output_flag("The .hmap file to write"),
           seed_flag(),
           set_flag("Set a parameter of the generator"),
           config_flag(),
           json_flag()},
          "map generate island --seed 7 --set density=1.5 -o island.hmap",
          generate};
}

}  // namespace holmgang::cli
