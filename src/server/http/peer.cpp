#include "server/http/peer.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "core/bytes.hpp"

namespace holmgang::server {
namespace {

/// The kernel prints an address as 32-bit numbers in the machine's own byte order.
std::string as_in_socket_table(const Endpoint& endpoint) {
  std::string text;
  for (ByteReader in(endpoint.address); !in.at_end();) text += fmt::format("{:08X}", in.raw<std::uint32_t>());
  return fmt::format("{}:{:04X}", text, endpoint.port);
}

}  // namespace

bool comes_from_own_user(const Request& request) {
  // A socket that has been closed may be listed as root's.
  constexpr std::string_view established = "01";
  const std::string client = as_in_socket_table(request.client);
  const std::string server = as_in_socket_table(request.server);
  std::ifstream table(request.client.address.size() == 4 ? "/proc/net/tcp" : "/proc/net/tcp6");
  for (std::string line; std::getline(table, line);) {
    std::string slot, local, remote, state, queues, timer, retransmits, user;
    std::istringstream(line) >> slot >> local >> remote >> state >> queues >> timer >> retransmits >> user;
    if (local == client && remote == server && state == established) return user == std::to_string(geteuid());
  }
  return false;
}

}  // namespace holmgang::server
