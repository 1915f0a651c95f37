#include <gtest/gtest.h>

#include "holmgang/built_ins.hpp"
#include "holmgang/steal_tower/rules.hpp"

namespace holmgang::steal_tower {
namespace {

TEST(Levels, EachAsksForMoreLogs) {
  const Registry registry = built_ins();
  int before = 0;
  for (int level = 1; level <= 5; ++level) {
    const Instance rules = registry.game("steal-tower").rules_with({{"level", std::to_string(level)}});
    const int goal = static_cast<const Rules*>(rules.ref().data)->goal();
    EXPECT_GT(goal, before) << level;
    before = goal;
  }
}

}  // namespace
}  // namespace holmgang::steal_tower
