#pragma once

#include <string>
#include <string_view>

namespace holmgang {

/// A saved match in which every seat is external and has yet to give its orders.
std::string without_agents_and_orders(std::string_view save);

}  // namespace holmgang
