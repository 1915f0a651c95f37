#include "cli/map_options.hpp"
#include "cli/map_summary.hpp"
#include "cli/options.hpp"
#include "holmgang/core/files.hpp"
#include "world/import/import.hpp"

namespace holmgang::cli {
namespace {

int import_map(const Invocation& invocation) {
  const std::string input = invocation.text("HEIGHTMAP");
  const Settings settings = map_settings_from(invocation);
  // So that a bad setting is not laid at the file's door, nor waits for it to be read.
  const HeightmapFormat format = import_parameters(settings).format;
  const Seed seed = invocation.has("--seed") ? seed_from(invocation) : 0;
  check_distinct(input, invocation.text("--output"));
  check_map_output(invocation);

  const Heightmap heightmap = load_heightmap(input, format);
  const SharedMap map = with_place(input, [&] { return import_heightmap(heightmap, settings, seed).map; });
  save_map(*map, invocation.text("--output"));
  print_map_summary(*map, invocation.has("--json"));
  return 0;
}

}  // namespace

Command map_import_command() {
  return {"map import",
          "Make a map from a real heightmap",
          {{"HEIGHTMAP", "",
            "A .tif (GeoTIFF), .png, .asc (ESRI), .hgt (SRTM) or raw file (.raw, .r16, .r32, .bil, .flt)",
            Count::one},
           output_flag("The .hmap file to write"),
           {"--seed", "N", "Decides moisture and objects; by default 0"},
           set_flag("Set size (m), height (m), sea_level (in the file's units), aspect or density; for a raw "
                    "file type, width, rows or byte_order; for a colour picture encoding"),
           config_flag(),
           json_flag()},
          "map import iceland.png --set size=400 --set sea_level=55 -o iceland.hmap",
          import_map};
}

}  // namespace holmgang::cli
