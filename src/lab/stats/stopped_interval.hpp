#pragma once

#include "holmgang/ai/estimate.hpp"

namespace holmgang::lab {

/// The 95% interval of an estimate at which a sequential test stopped. `plain` is what a sample of fixed size
/// would give, which leans towards the verdict and holds the truth too seldom.
///
/// The log-likelihood ratio is taken for a Brownian motion that stopped at `llr` before it met `other_bound`,
/// and outcomes are ordered by verdict and then by haste (Siegmund's stagewise ordering). `gap` is the
/// distance between the two hypotheses, in standard errors of the estimate.
ai::Estimate interval_after_stopping(const ai::Estimate& plain, double llr, double other_bound, double gap);

double standard_error_of(const ai::Estimate& plain);

}  // namespace holmgang::lab
