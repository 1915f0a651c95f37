#include "cli/map_options.hpp"

#include "cli/options.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {

Settings map_settings_from(const Invocation& invocation) {
  Settings settings = settings_from(invocation);
  for (Setting& setting : settings) {
    if (setting.key.starts_with(map_prefix)) setting.key.erase(0, map_prefix.size());
  }
  return settings;
}

void check_map_output(const Invocation& invocation) {
  if (lower_case(invocation.text("--output")).ends_with(".png")) {
    throw InputError("-o: this writes a .hmap file; `map export` then makes a picture of it");
  }
  check_writable_as(invocation.text("--output"), ".hmap");
}

}  // namespace holmgang::cli
