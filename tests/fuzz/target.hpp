#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "holmgang/core/random.hpp"

namespace holmgang::fuzz {

/// What a mutator works with.
struct Mutation {
  Random random;
  /// Changes a few bytes, knowing nothing of their meaning.
  void (*of_bytes)(std::string& bytes, Random& random);

  void apply_to_bytes(std::string& bytes) { of_bytes(bytes, random); }
  template <class Choices>
  const auto& one_of(const Choices& choices) {
    return choices[random.below(static_cast<int>(choices.size()))];
  }
};

/// A parser, with what the program does next with what it has read.
struct Target {
  std::string_view name;
  /// Small inputs that are all accepted.
  std::vector<std::string> (*seeds)();
  void (*mutate)(std::string& input, Mutation& mutation);
  /// An InputError is a clean refusal. Any other exception is a fault.
  void (*read)(std::string_view input);
};

extern const Target map_target, replay_target, save_target, protocol_target, heightmap_target, grid_target,
    csv_target, pgn_target, policy_target, roster_target, upload_target;

inline std::vector<const Target*> all_targets() {
  return {&map_target, &replay_target, &save_target,   &protocol_target, &heightmap_target, &grid_target,
          &csv_target, &pgn_target,    &policy_target, &roster_target,   &upload_target};
}

/// Throws std::logic_error unless it holds.
void require(bool holds, const char* claim);

/// Removes the first line, with which an input says what the rest is.
std::string_view take_line(std::string_view& input);

/// For readers that take a path. The file is in a folder that goes when the program ends.
std::filesystem::path as_file(const std::string& name, std::string_view bytes);

}  // namespace holmgang::fuzz
