#include "zips.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "target.hpp"

namespace holmgang::fuzz {

std::string little_endian(std::size_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
  return text;
}

std::string zip_of(std::string_view members) {
  std::string files, directory;
  std::size_t count = 0;
  for (; !members.empty(); ++count) {
    const std::string name(take_line(members));
    const std::string content(members.substr(0, members.find(member_end)));
    members.remove_prefix(std::min(members.size(), content.size() + member_end.size()));
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
    const std::string size = little_endian(content.size(), 4);
    const std::string common = fmt::format("{}{}{}{}{}", std::string(10, '\0'), little_endian(checksum, 4),
                                           size, size, little_endian(name.size(), 4));
    directory += fmt::format("PK\1\2{}{}{}{}{}", little_endian(0, 2), common, std::string(10, '\0'),
                             little_endian(files.size(), 4), name);
    files += fmt::format("PK\3\4{}{}{}", common, name, content);
  }
  return fmt::format("{}{}PK\5\6{}{}{}{}{}", files, directory, little_endian(0, 4),
                     little_endian(count << 16U | count, 4), little_endian(directory.size(), 4),
                     little_endian(files.size(), 4), little_endian(0, 2));
}

}  // namespace holmgang::fuzz
