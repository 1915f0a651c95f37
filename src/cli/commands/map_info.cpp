#include "cli/map_summary.hpp"
#include "cli/options.hpp"

namespace holmgang::cli {

Command map_info_command() {
  return {"map info",
          "Show a map's size, objects and origin",
          {{"FILE", "", "A .hmap file", Count::one}, json_flag()},
          "map info island.hmap",
          [](const Invocation& invocation) {
            print_map_summary(*load_map(invocation.text("FILE")), invocation.has("--json"));
            return 0;
          }};
}

}  // namespace holmgang::cli
