#pragma once

#include "lab/balance/balance.hpp"

namespace holmgang::cli {

/// The response curve, the answers and the notes.
void print_balance(const lab::balancing::Request& request, const lab::balancing::Findings& findings);

/// On stderr.
void warn_of_balance_faults(const lab::balancing::Findings& findings);

}  // namespace holmgang::cli
