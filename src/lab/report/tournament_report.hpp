#pragma once

#include <optional>
#include <string>

#include "lab/report/json_stream.hpp"
#include "lab/store/results_reader.hpp"

// A report is made to be handed out, so it holds none of the organiser's folders. Both throw InputError.
namespace holmgang::lab {

struct ReportOptions {
  std::optional<std::string> anchor;
  bool logs = false;  ///< Whether it has faulty agents' logs and errors, whose text the agents choose.
};

/// The figures of a tournament's report, which `report --json` prints.
void write_report_json(const ResultsReader& results, const ReportOptions& options, const TextSink& sink);

/// Those as one HTML file.
void write_tournament_page(const ResultsReader& results, const ReportOptions& options, const TextSink& sink);

}  // namespace holmgang::lab
