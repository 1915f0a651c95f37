#pragma once

#include <string>
#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang {

/// A copy of a program's files, which plays in their place. In a sandbox it appears where they are.
struct Snapshot {
  std::string id;       ///< What a seat that plays it has as its `program`.
  std::string root;     ///< The folder that stands for `/`. It is empty for a program that runs in place.
  std::string program;  ///< A command line, or the absolute path of the original.
  std::string folder;   ///< The absolute path of the folder that it starts in.
  bool trusted = true;  ///< Whether the organiser typed its command, which may then widen the sandbox.
  std::vector<std::string> copied;         ///< The topmost originals, by absolute path.
  std::vector<std::string> installations;  ///< Toolchains and virtual environments, which are used in place.
  bool built = false;                      ///< Whether its build, if any, has run on this machine.
  bool hides_engine = false;  ///< Whether its sandbox lacks this program, which could play its bots for it.
  double most_sleep = 0;      ///< In seconds, over a whole match. Zero for no limit.

  void fields(Fields& f) {
    f("id", id);
    f("root", root);
    f("program", program);
    f("folder", folder);
    f("trusted", trusted);
    f("copied", copied);
    f("installations", installations);
    f("built", built);
    f("hides_engine", hides_engine);
    f("most_sleep", most_sleep);
  }
};

}  // namespace holmgang
