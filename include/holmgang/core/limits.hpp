#pragma once

#include <cstddef>

// Input past these limits is refused before anything large is allocated.
namespace holmgang::limits {

inline constexpr int map_side = 2048;
inline constexpr int grid_side = 8192;
inline constexpr std::size_t objects = 200'000;
inline constexpr int players = 100;
inline constexpr int nesting = 64;
inline constexpr std::size_t chain_states = 2000;
inline constexpr std::size_t csv_columns = 16'384;
inline constexpr std::size_t csv_bytes = std::size_t{1} << 28U;
inline constexpr std::size_t configuration_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t protocol_line_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t unpacked_bytes = std::size_t{1} << 30U;

}  // namespace holmgang::limits
