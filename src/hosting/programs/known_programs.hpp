#pragma once

#include <string>

// The files and folders that this user has run as agents outside a sandbox. A replay cannot show whose it is,
// so this is how a fork tells the user's own agents from whatever a stranger's replay may name.
namespace holmgang {

/// Does nothing for a command line, or if the cache folder cannot be written to.
void remember_program(const std::string& program);
bool is_known_program(const std::string& program);

}  // namespace holmgang
