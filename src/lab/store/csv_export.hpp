#pragma once

#include "lab/store/results_reader.hpp"

namespace holmgang::lab {

/// One line for each match, with the columns `a,b,result,result_b` first.
void export_results_csv(const ResultsReader& results, Versions versions, const std::filesystem::path& file);

}  // namespace holmgang::lab
