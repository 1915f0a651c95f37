#include "lab/report/report_page.hpp"

#include <stdexcept>

#include "core/files.hpp"
#include "core/limits.hpp"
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

}  // namespace

std::string report_page(const std::string& kind, Value data) {
  constexpr std::string_view blank = "@REPORT@";
  const std::string file = variable("HOLMGANG_REPORT_PAGE");
  std::string page =
      file.empty() ? std::string(built_report_page()) : read_file(file, limits::unpacked_bytes);
  const std::size_t place = page.find(blank);
  if (place == std::string::npos) throw std::runtime_error("the report page has no place for data");
  Value report = Value::Object{{"kind", kind}};
  report.set("data", std::move(data));
  return page.replace(place, blank.size(), without_markup(to_json(report)));
}

}  // namespace lab
}  // namespace holmgang
