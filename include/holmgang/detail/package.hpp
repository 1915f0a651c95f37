#pragma once

#include "holmgang/core/embedded_file.hpp"

namespace holmgang {

class Registry;

/// What `holmgang_add_game` makes of a game's folder.
struct GamePackage {
  const char* name;
  void (*add_to)(Registry&);
  EmbeddedFiles (*files)();
};

}  // namespace holmgang
