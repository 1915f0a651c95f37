#pragma once

#include "server/http/exchange.hpp"

namespace holmgang::server {

/// Whether the kernel says that the client's socket is on this machine, and belongs to this process's user.
bool comes_from_own_user(const Request& request);

}  // namespace holmgang::server
