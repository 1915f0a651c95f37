#pragma once

#include <atomic>

#include "server/http/exchange.hpp"

namespace holmgang::server {

/// Keeps out other users of the machine or network, and other pages in the user's browser.
class Gate {
 public:
  /// `host` is what the server was told to listen on.
  explicit Gate(std::string host);

  const std::string& token() const { return token_; }
  /// For the arguments of a browser, which every user of the machine can read. It is exchanged for the token
  /// once, and only on a connection that the server's own user has made.
  const std::string& ticket() const { return ticket_; }
  static bool brings_a_ticket(const Request& request);
  /// Throws HttpError.
  void admit(const Request& request) const;

 private:
  bool is_own_name(const std::string& host_header) const;

  std::string host_;
  std::string token_, ticket_;
  mutable std::atomic<bool> ticket_spent_ = false;
};

}  // namespace holmgang::server
