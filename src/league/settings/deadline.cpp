#include "league/settings/deadline.hpp"

#include <absl/time/time.h>
#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::league {
namespace {

absl::TimeZone loaded_zone(const std::string& name) {
  absl::TimeZone zone;
  if (absl::LoadTimeZone(name, &zone)) return zone;
  throw InputError(fmt::format(
      "unknown time zone {}; write one as in Europe/Oslo, with its capitals. The package tzdata has them",
      in_quotes(name)));
}

absl::TimeZone written_zone(const std::string& text) {
  if (text == "Z" || text == "UTC") return absl::UTCTimeZone();
  if (text.starts_with('+') || text.starts_with('-')) {
    absl::Time midnight;
    if (absl::ParseTime("%Ez", text, &midnight, nullptr))
      return absl::FixedTimeZone(static_cast<int>(-absl::ToUnixSeconds(midnight)));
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
  // "23:59" means the end of the day.
  if (std::ranges::count(local, ':') == 1) local += local.ends_with(":59") ? ":59" : ":00";
  absl::Time as_utc;
  if (!absl::ParseTime("%E4Y-%m-%d %H:%M:%S", local, &as_utc, nullptr))
    throw InputError("expected a date, a time and a zone, as in '2031-03-14 23:59 Europe/Oslo', not " +
                     in_quotes(text));

  const std::string zone_text(trimmed(whole.substr(end)));
  if (zone_text.empty() && usual_zone.empty())
    throw InputError(fmt::format("{} needs a time zone, as in '{} Europe/Oslo'", in_quotes(whole), whole));
  const absl::TimeZone zone = zone_text.empty() ? loaded_zone(usual_zone) : written_zone(zone_text);
  const absl::TimeZone::TimeInfo found = zone.At(absl::ToCivilSecond(as_utc, absl::UTCTimeZone()));
  if (found.kind == absl::TimeZone::TimeInfo::UNIQUE)
    return {Time(std::chrono::seconds(absl::ToUnixSeconds(found.pre))), zone.name()};
  throw InputError(fmt::format(
      "{} {} in {}, since the clocks change then; choose another time", local,
      found.kind == absl::TimeZone::TimeInfo::SKIPPED ? "does not exist" : "comes twice", zone.name()));
}

std::string time_in_zone(Time time, const std::string& zone) {
  return absl::FormatTime("%Y-%m-%d %H:%M:%S %Z", absl::FromUnixSeconds(time.time_since_epoch().count()),
                          loaded_zone(zone));
}

}  // namespace holmgang::league
