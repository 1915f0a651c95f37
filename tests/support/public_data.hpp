#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace holmgang::test {

inline constexpr const char* no_public_data =
    "it needs HOLMGANG_TEST_DATA; see docs/contributing.md#test-data";

/// That folder of the public test files, if it is there.
inline std::optional<std::filesystem::path> public_data(const char* folder) {
  const char* data = std::getenv("HOLMGANG_TEST_DATA");
  if (data == nullptr || !std::filesystem::is_directory(std::filesystem::path(data) / folder))
    return std::nullopt;
  return std::filesystem::path(data) / folder;
}

}  // namespace holmgang::test
