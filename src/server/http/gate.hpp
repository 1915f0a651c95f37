#pragma once

#include "server/http/exchange.hpp"

namespace holmgang::server {

/// Keeps out other users of the machine or network, and other pages in the user's browser.
class Gate {
 public:
  /// `host` is what the server was told to listen on.
  explicit Gate(std::string host);

  const std::string& token() const { return token_; }
  /// Throws Refusal.
  void admit(const Request& request) const;

 private:
  bool is_own_name(const std::string& host_header) const;

  std::string host_;
  std::string token_;
};

}  // namespace holmgang::server
