#include "hosting/workers.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "core/cores.hpp"

namespace holmgang {
namespace {

TEST(Workers, KeepEachJobToOneCoreAndThenFreeTheCaller) {
  const int before = usable_cores();
  std::vector<int> cores(20);
  Workers(2).run(20, [&](int job) { cores[job] = usable_cores(); });
  EXPECT_THAT(cores, testing::Each(1));
  EXPECT_EQ(usable_cores(), before);
}

}  // namespace
}  // namespace holmgang
