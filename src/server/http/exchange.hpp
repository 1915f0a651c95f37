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

/// As one segment of an address.
std::string percent_encoded(std::string_view text);
/// None if an escape is broken.
std::optional<std::string> percent_decoded(std::string_view text);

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
  std::string authorization, if_none_match;  ///< Those headers, or empty.
  bool accepts_gzip = false;
  Endpoint client, server;
  std::optional<std::size_t> body_bytes;  ///< As announced. None for a body in chunks.
  std::string body;

  /// Fills `path` and `query`. Throws InputError for a malformed target.
  void set_target(std::string_view target);
  /// In `pattern`, * stands for any one segment of the path.
  bool is_at(std::string_view pattern) const;
};

struct Reply {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  Spool long_body;                             ///< Follows `body`.
  std::map<std::string, std::string> headers;  ///< Beside the usual ones, or in their place.

  static Reply failure(int status, const std::string& message, const std::string& details = "");
};

/// On what terms a request is served.
struct Admission {
  std::size_t most_body_bytes = 0;
  int lane = 0;  ///< Each lane has threads of its own, so that slow requests hold up none in another.
  std::shared_ptr<void> permit;  ///< Held until the reply has been sent, or the connection is lost.
};

class Application {
 public:
  virtual ~Application() = default;

  // Each throws InputError or HttpError to turn a request down.

  /// Before the body is read. Every connection waits for it, so it must be quick.
  virtual Admission admit(const Request& request) = 0;
  /// On one of several threads, and may take long.
  virtual Reply reply(const Request& request) = 0;
  /// The channel calls `wake`, from any thread, when it has more to send.
  virtual std::unique_ptr<Channel> open(const Request& request, std::function<void()> wake) = 0;
  /// The server is stopping. What channels have to say when this returns is still sent.
  virtual void wind_up() = 0;
};

}  // namespace holmgang::server
