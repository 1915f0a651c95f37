#pragma once

#include <string>

#include "lab/report/json_stream.hpp"

namespace holmgang::lab {

/// One HTML file that shows `data` and needs no network. `kind` is one of those in web/src/reports/main.tsx.
/// While working on those, HOLMGANG_REPORT_PAGE names a file to take in place of the built-in one.
std::string report_page(const std::string& kind, const Value& data);

/// The same, piece by piece. `write_data` writes one value. If that holds an `inner_page` for the reader to
/// open, it inherits this one's Content-Security-Policy, which then allows its scripts too.
void write_report_page(const std::string& kind, const std::function<void(JsonStream&)>& write_data,
                       const TextSink& sink, std::string_view inner_page = {});

}  // namespace holmgang::lab
