#include "league/settings/deadline.hpp"

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::league {
namespace {

cctz::time_zone loaded_zone(const std::string& name) {
  cctz::time_zone zone;
  if (cctz::load_time_zone(name, &zone)) return zone;
  throw InputError(fmt::format(
      "unknown time zone {}; write one as in Europe/Oslo, with its capitals. The package tzdata has them",
      in_quotes(name)));
}

cctz::time_zone written_zone(const std::string& text) {
  if (text == "Z" || text == "UTC") return cctz::utc_time_zone();
  if (text.starts_with('+') || text.starts_with('-')) {
    Time midnight;
    if (cctz::parse("%Ez", text, cctz::utc_time_zone(), &midnight))
      return cctz::fixed_time_zone(-midnight.time_since_epoch());
  }
  // Some abbreviations load, but EST, for one, knows no summer time. The library would open a path too.
  if (text.find('/') == std::string::npos || text.starts_with('/') || text.find('.') != std::string::npos)
    throw InputError(in_quotes(text) + " is no time zone's name; write one as in America/New_York, or UTC");
  return loaded_zone(text);
}

}  // namespace

ZonedTime parse_deadline(std::string_view text, const std::string& usual_zone) {
  constexpr std::size_t date_length = 10;
  const std::string_view whole = trimmed(text);
  const std::size_t end = std::min(whole.find_first_not_of("0123456789:", date_length + 1), whole.size());
  std::string local(whole.substr(0, end));
  std::ranges::replace(local, 'T', ' ');
  if (std::ranges::count(local, ':') == 1) local += ":00";
  Time as_utc;
  if (!cctz::parse("%E4Y-%m-%d %H:%M:%S", local, cctz::utc_time_zone(), &as_utc))
    throw InputError("expected a date, a time and a zone, as in '2031-03-14 23:59 Europe/Oslo', not " +
                     in_quotes(text));

  const std::string zone_text(trimmed(whole.substr(end)));
  if (zone_text.empty() && usual_zone.empty())
    throw InputError(fmt::format("{} needs a time zone, as in '{} Europe/Oslo'", in_quotes(whole), whole));
  const cctz::time_zone zone = zone_text.empty() ? loaded_zone(usual_zone) : written_zone(zone_text);
  const cctz::time_zone::civil_lookup found = zone.lookup(cctz::convert(as_utc, cctz::utc_time_zone()));
  if (found.kind == cctz::time_zone::civil_lookup::UNIQUE) return {found.pre, zone.name()};
  throw InputError(fmt::format(
      "{} {} in {}, since the clocks change then; choose another time", local,
      found.kind == cctz::time_zone::civil_lookup::SKIPPED ? "does not exist" : "comes twice", zone.name()));
}

std::string time_in_zone(Time time, const std::string& zone) {
  return cctz::format("%Y-%m-%d %H:%M:%S %Z", time, loaded_zone(zone));
}

}  // namespace holmgang::league
