#pragma once

#include <gmock/gmock.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "holmgang/core/value.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {

using Strings = std::vector<std::string>;

struct Outcome {
  int status = 0;  ///< 128 + N after signal N.
  std::string out, err;
};

/// Runs the real program in a folder of its own. A command is split at spaces; `more` is passed on whole.
class Program : public testing::Test {
 protected:
  Outcome run(const std::string& command, const Strings& more = {}) const;
  /// Expects success and a silent stderr, and returns stdout.
  std::string output_of(const std::string& command, const Strings& more = {}) const;
  Value json_of(const std::string& command, const Strings& more = {}) const;
  /// Expects status 2, one line on stderr that holds every fragment, and the folder just as it was.
  void expect_refused(const std::string& command, const Strings& fragments) const;

  /// The content of each file in the folder, by name.
  std::map<std::string, std::string> files() const;

  Scratch folder;
  std::optional<std::size_t> most_file_bytes;  ///< Stands in for a full disk.
};

/// The command for a short, seeded match of PaintBol.
std::string short_match(const std::string& agents = "heuristic basic");

Strings pieces_of(const std::string& text, char separator);
Strings keys_of(const Value& object);
/// The text under `key` in each item of a list.
Strings texts_of(const Value& list, const std::string& key);
/// The players of a match's result, in order of seat.
Value::List players_of(const Value& result);

}  // namespace holmgang::test
