#pragma once

#include <string>
#include <string_view>

namespace holmgang {

/// Keeps the start and the end of a text of any length: 1 MiB in all.
class CappedLog {
 public:
  void append(std::string_view bytes);
  /// With a line that says how much was left out, if anything was.
  std::string text() const;
  /// The last lines, at most 30 and 4 kB, without control codes.
  std::string ending() const;

 private:
  std::string head_, tail_;
  std::size_t length_ = 0;
};

}  // namespace holmgang
