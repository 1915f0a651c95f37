#pragma once

#include <string>
#include <vector>

namespace holmgang {

/// A look at a line for the shell, to see what it runs. The shell still gets the line as it was written.
struct CommandLine {
  std::vector<std::string> words;     ///< Without their quotes.
  std::vector<std::string> programs;  ///< Those of the words that start a command.
  bool plain = true;                  ///< One command, with nothing to expand or redirect.

  /// Throws InputError for a quote that is not closed.
  explicit CommandLine(std::string_view line);
};

/// What follows the `=` of `--option=VALUE`, and any other word whole.
std::string option_value(const std::string& word);

/// As one word for the shell.
std::string shell_quoted(std::string_view word);

}  // namespace holmgang
