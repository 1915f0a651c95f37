#pragma once

namespace holmgang::lab {

/// How much wider a 95% interval must be when its spread is itself estimated: Student's quantile over the
/// normal one, as a series in the degrees of freedom.
constexpr double student_widening(double freedom) { return 1 + 1.21 / freedom + 1.44 / (freedom * freedom); }

}  // namespace holmgang::lab
