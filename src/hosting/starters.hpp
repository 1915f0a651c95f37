#pragma once

#include "hosting/types/generated_files.hpp"

namespace holmgang {

/// The files below starters/. It is in a source file that the build writes.
EmbeddedFiles starter_files();

/// "python", "cpp", "js" and "java".
std::vector<std::string> starter_languages();

/// A working agent called `name`: the files of starters/any/LANGUAGE, and over them the game's
/// starters/LANGUAGE. Throws InputError for an unknown language, and for C++ if the game has no such starter.
TextFiles starter_for(const GameEntry& game, const std::string& language, const std::string& name = "my_bot");

}  // namespace holmgang
