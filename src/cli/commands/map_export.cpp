#include "cli/options.hpp"
#include "cli/output.hpp"
#include "core/files.hpp"
#include "world/map_picture.hpp"

namespace holmgang::cli {
namespace {

int export_map(const Invocation& invocation) {
  const std::string output = invocation.text("--output");
  output_format(invocation, {".png"});
  check_distinct(invocation.text("FILE"), output);
  write_file(output, map_picture(*load_map(invocation.text("FILE"))));
  print_written(output, invocation.has("--json"));
  return 0;
}

}  // namespace

Command map_export_command() {
  return {"map export",
          "Draw a map from above",
          {{"FILE", "", "A .hmap file", Count::one}, output_flag("The .png file to write"), json_flag()},
          "map export island.hmap -o island.png",
          export_map};
}

}  // namespace holmgang::cli
