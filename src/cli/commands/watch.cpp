#include "cli/serving.hpp"

namespace holmgang::cli {
namespace {

int watch(const Invocation& invocation) {
  const std::string file = invocation.text("REPLAY");
  Replay::load(file);
  return serve_app(invocation, server::data_folder(), [&](server::App& app) {
    return "#/replay/" + percent_encoded(app.library().include(file));
  });
}

}  // namespace

Command watch_command() {
  return {"watch", "Watch a replay in the browser",
          with_serving_flags({{"REPLAY", "", "A .hreplay file", Count::one}}), "watch m.hreplay", watch};
}

}  // namespace holmgang::cli
