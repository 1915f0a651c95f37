#pragma once

#include "league/records.hpp"

namespace holmgang::league {

struct ZonedTime {
  Time time;
  std::string zone;
};

/// Reads "2031-03-14 23:59 Europe/Oslo" or "2031-03-14T23:59:00+01:00". Without a zone it is in `usual_zone`,
/// unless that is empty. Throws InputError, also for a local time that the clocks skip or repeat.
ZonedTime parse_deadline(std::string_view text, const std::string& usual_zone = "");

/// "2031-03-14 23:59:00 CET", in a zone from `parse_deadline`.
std::string time_in_zone(Time time, const std::string& zone);

}  // namespace holmgang::league
