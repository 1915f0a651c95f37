#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/replay/spool.hpp"
#include "holmgang/app/messages.hpp"

// What passes between the HTTP server and the application.
namespace holmgang::server {

struct Endpoint {
  std::string address;  ///< Its 4 or 16 bytes, in network order.
  int port = 0;
};

struct Request {
  std::string method;
  std::vector<std::string> path;  ///< Its segments, decoded.
  std::map<std::string, std::string> query;
  std::string host;
  std::optional<std::string> origin;
  Endpoint client, server;
  std::string body;

  /// Fills `path` and `query`. Throws InputError for a malformed target.
  void set_target(std::string_view target);
};

struct Reply {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  Spool long_body;       ///< Follows `body`.
  std::string location;  ///< Of a redirect.

  static Reply failure(int status, const std::string& message, const std::string& details = "");
};

class Application {
 public:
  virtual ~Application() = default;

  // Each throws InputError or HttpError to turn a request down.

  /// Before the body is read.
  virtual void admit(const Request& request) const = 0;
  virtual std::size_t most_body_bytes(const Request& request) const = 0;
  /// On one of several threads, and may take long.
  virtual Reply reply(const Request& request) = 0;
  /// The channel calls `wake`, from any thread, when it has more to send.
  virtual std::unique_ptr<Channel> open(const Request& request, std::function<void()> wake) = 0;
  /// The server is stopping. What channels have to say when this returns is still sent.
  virtual void wind_up() = 0;
};

}  // namespace holmgang::server
