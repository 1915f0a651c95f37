#include "cli/options.hpp"
#include "cli/output.hpp"
#include "core/files.hpp"
#include "world/map_model.hpp"
#include "world/map_picture.hpp"

namespace holmgang::cli {
namespace {

int export_map(const Invocation& invocation) {
  const std::string output = invocation.text("--output");
  const std::string format = output_format(invocation, {".png", ".glb"});
  check_distinct(invocation.text("FILE"), output);
  const SharedMap map = load_map(invocation.text("FILE"));
  write_file(output, format == ".png" ? map_picture(*map) : map_model(*map));
  print_written(output, invocation.has("--json"));
  return 0;
}

}  // namespace

Command map_export_command() {
  return {"map export",
          "Draw a map from above, or write it as a 3D model",
          {{"FILE", "", "A .hmap file", Count::one}, output_flag("A .png or .glb (glTF) file"), json_flag()},
          "map export island.hmap -o island.png",
          export_map};
}

}  // namespace holmgang::cli
