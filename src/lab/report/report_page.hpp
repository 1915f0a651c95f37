#pragma once

#include <string>

#include "holmgang/core/value.hpp"

namespace holmgang::lab {

/// One HTML file that shows `data` and needs no network. `kind` is one of those in web/src/reports/main.tsx.
/// While working on those, HOLMGANG_REPORT_PAGE names a file to take in place of the built-in one.
std::string report_page(const std::string& kind, Value data);

}  // namespace holmgang::lab
