#pragma once

#include "lab/stats/comparison.hpp"

namespace holmgang::cli {

Value comparison_json(const lab::ComparisonPlan& plan, const lab::Comparison& comparison);
void print_comparison(const lab::ComparisonPlan& plan, const lab::Comparison& comparison);
/// On stderr, if any agent had faults.
void warn_of_faulty_agents(const lab::ComparisonPlan& plan, const lab::Comparison& comparison);

/// "LLR 1.20 (-2.94 to 2.94)".
std::string llr_text(const lab::Sprt& test, double llr);

}  // namespace holmgang::cli
