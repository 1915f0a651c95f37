#pragma once

#include "server/http/exchange.hpp"

namespace holmgang::server {

/// HTTP and WebSocket. Only its source file knows Boost.Beast, which is slow to compile.
class HttpServer {
 public:
  /// Listens at once. Without a port it takes the usual one, or any if that is busy. Throws InputError.
  HttpServer(const std::string& host, std::optional<int> port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  int port() const;
  /// Until SIGINT, SIGTERM or a SIGHUP that is not ignored. Every channel is closed when it returns. Call it
  /// once.
  void run(Application& application);

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace holmgang::server
