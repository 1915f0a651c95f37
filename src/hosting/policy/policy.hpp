#pragma once

#include <filesystem>
#include <memory>

#include "holmgang/core/settings.hpp"
#include "holmgang/engine/encoding.hpp"
#include "hosting/policy/network.hpp"

namespace holmgang {

/// A trained network, and what it was trained on. It chooses as `holmgang.Policy` does in Python.
struct Policy {
  /// What its file says besides the layers, and without the notes.
  struct Header {
    std::string game;
    int encoding_version = 0;
    Value options = Value::Object{};
    std::vector<int> parts;
    std::string activation = "tanh";
    bool sampled = false, masked = true;

    void fields(Fields& f);
  };

  std::string file;  ///< Its bytes.
  Header header;
  Network network;

  /// Throws InputError unless it plays this game.
  void check_game(std::string_view game) const;
  /// The options of its encoder. A switch among the `defaults` that it leaves out is off, so that one which
  /// an encoder gains later changes nothing. Throws InputError for another version of the encoding.
  Settings encoder_options(const Encoding& defaults) const;
  /// Throws InputError unless it has these shapes.
  void check_shapes(const Encoding& encoding) const;

  /// One choice for each part. Samples are drawn from a hash of the observation. Advances the memory.
  std::vector<int> choose(std::span<const float> observation, std::span<const std::uint8_t> mask,
                          std::span<float> memory, bool sampled) const;
};

using SharedPolicy = std::shared_ptr<const Policy>;

// These throw InputError with the cause. The process keeps the latest policies by their bytes, so each is
// prepared once, and yet a file that has been replaced is noticed.

SharedPolicy decode_policy(std::string bytes);
SharedPolicy load_policy(const std::filesystem::path& file);

}  // namespace holmgang
