#pragma once

#include "cli/command.hpp"

namespace holmgang::cli {

/// The scripts in shells/ run the program with this word, and then the words typed so far.
inline constexpr std::string_view candidates_request = "__complete";

/// Prints "files" if a file's name would do for the last word, or else "words", and then each way to finish
/// that word, one to a line. What an argument takes is told by its choices, or else by its placeholder.
void print_candidates(const std::vector<Command>& commands, const Registry& registry,
                      std::vector<std::string> words);

}  // namespace holmgang::cli
