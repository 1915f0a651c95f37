#pragma once

#include <filesystem>

#include "holmgang/engine/config.hpp"
#include "holmgang/engine/result.hpp"

namespace holmgang::server {

/// The highest `level` at which a person has won each game that has such a rule. Both functions throw
/// InputError for a damaged file, and leave it as it is.
class Progress {
 public:
  explicit Progress(std::filesystem::path file) : file_(std::move(file)) {}

  /// Zero if none.
  int levels_won(const std::string& game) const;
  void note(const MatchConfig& config, const MatchResult& result) const;

 private:
  std::filesystem::path file_;
};

}  // namespace holmgang::server
