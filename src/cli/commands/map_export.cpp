#include "cli/options.hpp"
#include "cli/output.hpp"
#include "holmgang/core/files.hpp"
#include "world/map_model.hpp"
#include "world/map_picture.hpp"

namespace holmgang::cli {
namespace {

/// A tEXt chunk with its length and checksum. It stands after the signature and the IHDR chunk.
constexpr std::string_view software_chunk{"\0\0\0\x11tEXtSoftware\0Holmgang\x76\xe6\x99\xa1", 29};
constexpr std::size_t png_header_bytes = 33;

/// The mark tells the picture from other PNG files, such as the heightmap that the map was made of.
void write_map_picture(const Map& map, const std::string& output) {
  std::string picture = map_picture(map);
  check_writable_as(output, "a picture that Holmgang drew", [&](std::string_view head) {
    return head.find(software_chunk) == png_header_bytes || picture.starts_with(head);
  });
  write_file(output, picture.insert(png_header_bytes, software_chunk));
}

int export_map(const Invocation& invocation) {
  const std::string output = invocation.text("--output");
  const std::string format = output_format(invocation, {".png", ".glb"});
  check_distinct(invocation.text("FILE"), output);
  const SharedMap map = load_map(invocation.text("FILE"));
  if (format == ".png") {
    write_map_picture(*map, output);
  } else {
    check_writable_as(output, format);
    write_file(output, map_model(*map));
  }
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
