#pragma once

#include "holmgang/app.hpp"

namespace holmgang::tanks::app {

/// Serves the menu, its battles and Training; web/career/requests.ts and web/training have the requests.
std::unique_ptr<GameApp> make_app(AppHost& host);

}  // namespace holmgang::tanks::app
