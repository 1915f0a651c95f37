#include <gtest/gtest.h>

#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"
#include "target.hpp"

namespace holmgang::fuzz {
namespace {

bool is_accepted(const Target& target, std::string_view input) {
  try {
    target.read(input);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void replace_a_byte(std::string& bytes, Random& random) {
  const int at = random.below(static_cast<int>(bytes.size()));
  bytes.replace(at, 1, 1, static_cast<char>(random.below(256)));
}

class Fuzzing : public testing::TestWithParam<const Target*> {};

INSTANTIATE_TEST_SUITE_P(EveryTarget, Fuzzing, testing::ValuesIn(all_targets()),
                         [](const auto& target) { return std::string(target.param->name); });

/// Otherwise a change of format could leave the fuzzer at the door.
TEST_P(Fuzzing, SeedsAreAcceptedAndSoAreSomeMutants) {
  const Target& target = *GetParam();
  const std::vector<std::string> seeds = target.seeds();
  for (std::size_t i = 0; i < seeds.size(); ++i) EXPECT_NO_THROW(target.read(seeds[i])) << "seed " << i + 1;

  Mutation mutation{Random(1), replace_a_byte};
  int accepted = 0;
  for (int attempt = 0; attempt < 100 && accepted < 3; ++attempt) {
    const std::string& seed = mutation.one_of(seeds);
    std::string mutant = seed;
    target.mutate(mutant, mutation);
    if (mutant != seed && is_accepted(target, mutant)) ++accepted;
  }
  EXPECT_EQ(accepted, 3);
}

/// Each is in a folder named after its target.
TEST(FuzzCases, WhatOnceBrokeAReaderIsReadOrRefused) {
  int cases = 0;
  for (const Target* target : all_targets()) {
    const auto folder = std::filesystem::path(HOLMGANG_SOURCE_DIR "/tests/fuzz/cases") / target->name;
    std::error_code has_no_cases;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, has_no_cases)) {
      EXPECT_NO_THROW(is_accepted(*target, read_file(file, 1U << 20U))) << file;
      ++cases;
    }
  }
  EXPECT_GT(cases, 0);
}

}  // namespace
}  // namespace holmgang::fuzz
