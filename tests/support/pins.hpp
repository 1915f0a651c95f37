#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "holmgang/core/files.hpp"

namespace holmgang::test {

/// After a deliberate change, run with HOLMGANG_UPDATE_PINS=1 and review the difference.
inline void expect_pinned(const std::string& name, const std::string& played) {
  const std::string path = HOLMGANG_SOURCE_DIR "/tests/pinned/playthroughs/" + name + ".txt";
  if (std::getenv("HOLMGANG_UPDATE_PINS") != nullptr) write_file(path, played);
  EXPECT_EQ(played, read_file(path, 1U << 20U));
}

}  // namespace holmgang::test
