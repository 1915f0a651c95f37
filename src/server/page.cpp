#include "server/page.hpp"

#include <fmt/format.h>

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

/// Games' views as elements of a page, and the hashes by which its Content-Security-Policy allows them.
struct PageViews {
  std::string script_hashes, style_hashes, styles, scripts;

  void add(const GameEntry& game) {
    for (const auto& [name, text] : files_below(game.files, "web/")) {
      if (name == "view.js.hash") script_hashes += fmt::format(" {}", text);
      if (name == "view.css.hash") style_hashes += fmt::format(" {}", text);
      if (name == "view.css") styles += fmt::format("<style>{}</style>", text);
      if (name == "view.js") scripts += fmt::format(R"(<script data-game="{}">{}</script>)", game.name, text);
    }
  }
};

/// A page that was built with its views inside has no blanks for them.
void fill_blank(std::string& page, std::string_view blank, const std::string& text) {
  if (const std::size_t place = page.find(blank); place != std::string::npos)
    page.replace(place, blank.size(), text);
}

/// What comes before the place for a stream, and what comes after.
std::pair<std::string, std::string> page_halves(const PageViews& views) {
  constexpr std::string_view blank = "@STREAM@";
  const std::string file = variable("HOLMGANG_PAGE");
  const std::string page =
      file.empty() ? std::string(built_app_page()) : read_file(file, limits::unpacked_bytes);
  const std::size_t place = page.find(blank);
  if (place == std::string::npos) throw std::runtime_error("the app's page has no place for a stream");
  std::string before = page.substr(0, place), after = page.substr(place + blank.size());
  fill_blank(before, "@SCRIPT_HASHES@", views.script_hashes);
  fill_blank(before, "@STYLE_HASHES@", views.style_hashes);
  fill_blank(before, "@STYLES@", views.styles);
  fill_blank(after, "@SCRIPTS@", views.scripts);
  return {before, after};
}

std::string page_without_a_stream(const PageViews& views) {
  const auto [before, after] = page_halves(views);
  return before + after;
}

}  // namespace

std::string app_page(const Registry& registry) {
  PageViews views;
  for (const GameEntry& game : registry.games()) views.add(game);
  return page_without_a_stream(views);
}

std::string app_page(const GameEntry& game) {
  PageViews views;
  views.add(game);
  return page_without_a_stream(views);
}

void write_page(const Registry& registry, const Replay& replay, const Disclosure& disclosure,
                const ByteSink& sink) {
  PageViews views;
  for (const GameEntry& game : registry.games()) {
    if (game.name == replay.config().game) views.add(game);
  }
  const auto [before, after] = page_halves(views);
  sink(before);
  gzip_in_base64([&](const ByteSink& lines) { write_stream(registry, replay, disclosure, lines); }, sink);
  sink(after);
}

}  // namespace server
}  // namespace holmgang
