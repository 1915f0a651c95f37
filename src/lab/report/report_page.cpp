#include "lab/report/report_page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <stdexcept>

#include "holmgang/core/files.hpp"
#include "holmgang/core/limits.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang {

/// In a source file that the build writes.
std::string_view built_report_page();

namespace lab {
namespace {

/// The same JSON without a "<", so that no text in it can end the element that holds it.
std::string without_markup(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) safe += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  return safe;
}

/// What follows "script-src" in a page's policy, which comes before all its content.
std::string_view allowed_scripts(std::string_view page) {
  constexpr std::string_view directive = "script-src";
  const std::size_t start = page.find(directive);
  if (start == std::string_view::npos) return "";
  page.remove_prefix(start + directive.size());
  return page.substr(0, page.find(';'));
}

}  // namespace

void write_report_page(const std::string& kind, const std::function<void(JsonStream&)>& write_data,
                       const TextSink& sink, std::string_view inner_page) {
  constexpr std::string_view blank = "@REPORT@";
  const std::string file = variable("HOLMGANG_REPORT_PAGE");
  std::string page =
      file.empty() ? std::string(built_report_page()) : read_file(file, limits::unpacked_bytes);
  boost::algorithm::replace_first(page, "@SCRIPT_HASHES@", allowed_scripts(inner_page));
  const std::size_t place = page.find(blank);
  if (place == std::string::npos) throw std::runtime_error("the report page has no place for data");
  sink(page.substr(0, place));
  JsonStream json([&](std::string_view text) { sink(without_markup(text)); }, JsonStyle::compact);
  json.begin_object();
  json.key("kind").value(kind);
  write_data(json.key("data"));
  json.end();
  sink(page.substr(place + blank.size()));
}

std::string report_page(const std::string& kind, const Value& data) {
  std::string page;
  write_report_page(
      kind, [&](JsonStream& json) { json.value(data); }, [&](std::string_view text) { page += text; });
  return page;
}

}  // namespace lab
}  // namespace holmgang
