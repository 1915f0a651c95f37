#include "server/page.hpp"

#include "core/files.hpp"
#include "core/limits.hpp"
#include "hosting/programs/environment.hpp"
#include "server/stream/encodings.hpp"
#include "server/stream/stream.hpp"

namespace holmgang {

/// In a source file that the build writes.
std::string_view built_app_page();

namespace server {
namespace {

std::string page_holding(const std::string& stream) {
  constexpr std::string_view blank = "@STREAM@";
  const std::string file = variable("HOLMGANG_PAGE");
  std::string page = file.empty() ? std::string(built_app_page()) : read_file(file, limits::unpacked_bytes);
  const std::size_t place = page.find(blank);
  if (place == std::string::npos) throw std::runtime_error("the app's page has no place for a stream");
  return page.replace(place, blank.size(), stream);
}

}  // namespace

std::string app_page() { return page_holding(""); }
std::string page_with(const Replay& replay) { return page_holding(base64(gzip(stream_of(replay)))); }

}  // namespace server
}  // namespace holmgang
