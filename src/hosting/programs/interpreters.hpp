#pragma once

#include "holmgang/hosting.hpp"
#include "hosting/programs/environment.hpp"

namespace holmgang {

/// Each is asked where it really is, because a version manager's shim is slow and does not work in a sandbox.
struct Interpreter {
  std::filesystem::path executable;
  Paths files;          ///< What it needs in a sandbox.
  Variables variables;  ///< To set for it.
  bool has_onnxruntime = false;
};

// These throw InputError if there is none that works.

/// `hosting.python`, HOLMGANG_PYTHON, the active virtual environment, the one that holds this program, or
/// PATH.
std::filesystem::path choose_python(const Hosting& hosting);
/// That one, set up to import `holmgang`: this program's SDK, with the rest of the package if that is
/// installed.
Interpreter find_python(const Registry& registry, const Hosting& hosting, const MatchHooks& hooks);
Interpreter find_node(const MatchHooks& hooks);
/// `java` or `javac`, with its JDK.
Interpreter find_java_tool(const std::string& name);

}  // namespace holmgang
