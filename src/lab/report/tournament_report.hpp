#pragma once

#include <optional>
#include <string>

#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// The figures of a tournament's report, which `report --json` prints. Throws InputError.
Value report_data(const ResultsReader& results, const std::optional<std::string>& anchor = std::nullopt);

/// Those as one HTML file.
std::string tournament_page(const ResultsReader& results,
                            const std::optional<std::string>& anchor = std::nullopt);

}  // namespace holmgang::lab
