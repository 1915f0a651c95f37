#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "holmgang/core/random.hpp"

namespace holmgang::test {

/// Calls `check(random)` for seeds from 1, and stops at the first that fails, which the failure names.
/// HOLMGANG_SEEDS=N in the environment tries N seeds instead of `usual_count`.
void for_each_seed(int usual_count, const auto& check) {
  const char* wanted = std::getenv("HOLMGANG_SEEDS");
  const int count = wanted == nullptr ? usual_count : std::stoi(wanted);
  for (int seed = 1; seed <= count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(derive_seed(seed, "property"));
    EXPECT_NO_THROW(check(random));
  }
}

}  // namespace holmgang::test
