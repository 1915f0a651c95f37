#include "server/http/gate.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <random>
#include <sstream>

#include "core/bytes.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::server {
namespace {

/// The kernel prints an address as 32-bit numbers in the machine's own byte order.
std::string as_in_socket_table(const Endpoint& endpoint) {
  std::string text;
  for (ByteReader in(endpoint.address); !in.at_end();) text += fmt::format("{:08X}", in.raw<std::uint32_t>());
  return fmt::format("{}:{:04X}", text, endpoint.port);
}

/// Whether the kernel says that the client's socket is on this machine, and belongs to this process's user.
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

/// In a time that does not tell where they differ.
bool same_secret(const std::string& given, const std::string& secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < secret.size() && i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ secret[i]);
  return difference == 0;
}

std::string without_port(const std::string& host) {
  if (host.starts_with('[')) return host.substr(1, host.find(']') - 1);
  return host.substr(0, host.find(':'));
}

std::string new_secret() {
  std::random_device entropy;
  std::string secret;
  for (int i = 0; i < 4; ++i) secret += fmt::format("{:08x}", entropy());
  return secret;
}

}  // namespace

Gate::Gate(std::string host) : host_(std::move(host)), token_(new_secret()), ticket_(new_secret()) {}

bool Gate::brings_a_ticket(const Request& request) {
  return request.method == "GET" && request.path.empty() && request.query.contains("ticket");
}

/// A foreign page can point a name of its own at this machine, but not an address. Tunnels change the port.
bool Gate::is_own_name(const std::string& host_header) const {
  const std::string name = lower_case(without_port(host_header));
  if (name == "localhost" || name == lower_case(host_)) return true;
  const bool on_loopback = host_ == "localhost" || host_ == "::1" || host_.starts_with("127.");
  in6_addr address{};
  if (inet_pton(AF_INET, name.c_str(), &address) == 1) return !on_loopback || name.starts_with("127.");
  if (inet_pton(AF_INET6, name.c_str(), &address) == 1) return !on_loopback || name == "::1";
  std::array<char, 256> machine{};
  return !on_loopback && gethostname(machine.data(), machine.size() - 1) == 0 &&
         name == lower_case(machine.data());
}

void Gate::admit(const Request& request) const {
  if (!is_own_name(request.host))
    throw HttpError(
        403, fmt::format("this server does not answer to the name {}; see --host", in_quotes(request.host)));
  if (request.origin && *request.origin != "http://" + request.host &&
      *request.origin != "https://" + request.host)
    throw HttpError(403, "pages from elsewhere may not use this server");
  if (brings_a_ticket(request)) {
    if (same_secret(request.query.at("ticket"), ticket_) && comes_from_own_user(request) &&
        !ticket_spent_.exchange(true))
      return;
    throw HttpError(
        403, "this address works once, for the user who started holmgang; open the one that it printed");
  }
  const auto token = request.query.find("token");
  if (token == request.query.end() || !same_secret(token->second, token_))
    throw HttpError(
        403, "the token is missing or old; open the whole address that holmgang printed when it started");
}

}  // namespace holmgang::server
