#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "holmgang/core/value.hpp"

namespace holmgang::lab {

/// Takes the organiser's folders out of what is handed out. An absolute path within `home` becomes relative
/// to it, and any other ".../FILE".
class PathRedactor {
 public:
  explicit PathRedactor(const std::filesystem::path& home);

  /// A path, a setting or an agent as it is named on the command line.
  std::string argument(std::string_view text) const;
  /// A line for the shell, or its end after "...".
  std::string shell_line(std::string_view line) const { return redact(line, true); }
  /// A command whose words are arguments.
  std::string command(const std::string& line) const;
  /// An object of settings.
  Value settings(const Value& object) const;

 private:
  std::string redact(std::string_view text, bool is_for_shell) const;

  std::string home_;  ///< With a slash at its end.
};

}  // namespace holmgang::lab
