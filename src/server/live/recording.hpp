#pragma once

#include "server/context.hpp"

namespace holmgang::server {

/// Saves a live match's replay to `file`, or with none in the library, and returns its name there. If that
/// fails, it tries the temporary folder, and throws with a message for the user that says so.
std::string save_recording(const Context& context, const Recorder& recorder, const std::string& game,
                           const std::string& file);

}  // namespace holmgang::server
