#include "server/page.hpp"

#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "hosting/programs/environment.hpp"
#include "server/stream/encodings.hpp"
#include "server/stream/stream.hpp"

namespace holmgang {

/// In a source file that the build writes.
std::string_view built_app_page();

namespace server {
namespace {

/// What comes before the place for a stream, and what comes after.
std::pair<std::string, std::string> page_halves() {
  constexpr std::string_view blank = "@STREAM@";
  const std::string file = variable("HOLMGANG_PAGE");
  const std::string page =
      file.empty() ? std::string(built_app_page()) : read_file(file, limits::unpacked_bytes);
  const std::size_t place = page.find(blank);
  if (place == std::string::npos) throw std::runtime_error("the app's page has no place for a stream");
  return {page.substr(0, place), page.substr(place + blank.size())};
}

}  // namespace

std::string app_page() {
  const auto [before, after] = page_halves();
  return before + after;
}

void write_page(const Replay& replay, const ByteSink& sink) {
  const auto [before, after] = page_halves();
  sink(before);
  gzip_in_base64([&](const ByteSink& lines) { write_stream(replay, lines); }, sink);
  sink(after);
}

}  // namespace server
}  // namespace holmgang
