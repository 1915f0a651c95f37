#include "cli/map_summary.hpp"
#include "cli/options.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace holmgang::cli {
namespace {

int generate(const Invocation& invocation) {
  const MapGenerator& generator = invocation.registry.generator(invocation.text("GENERATOR"));
  Settings settings = settings_from(invocation);
  for (Setting& setting : settings) {
    if (setting.key.starts_with(map_prefix)) setting.key.erase(0, map_prefix.size());
  }
  if (lower_case(invocation.text("--output")).ends_with(".png")) {
    throw InputError("-o: this writes a .hmap file; `map export` then makes a picture of it");
  }
  check_writable_as(invocation.text("--output"), ".hmap");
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
