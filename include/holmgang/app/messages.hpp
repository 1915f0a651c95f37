#pragma once

#include "holmgang/engine/registry.hpp"
#include "holmgang/world/fractal.hpp"

// What passes between the browser and the server.
namespace holmgang {

/// An InputError with another status than 400.
class HttpError : public InputError {
 public:
  HttpError(int status, const std::string& message) : InputError(message), status_(status) {}
  static HttpError not_found() { return {404, "there is nothing at this address"}; }

  int status() const { return status_; }

 private:
  int status_;
};

/// The server's end of one WebSocket. No call may block for long.
class Channel {
 public:
  virtual ~Channel() = default;

  /// Whole lines to send next; empty if there are none yet. It is asked again only when those have gone out,
  /// so a slow client holds up nothing else.
  virtual std::string next() = 0;
  /// Throws InputError for a malformed message, which closes the connection.
  virtual void receive(std::string_view message) = 0;
};

inline std::string line_of(const Value& message) { return to_json(message) + "\n"; }
/// The line that tells a viewer of a failure.
std::string error_line(const std::exception& error);

// Parts of a request. Each throws InputError.

std::int64_t whole_number_in(const Value& request, const char* key, std::int64_t low, std::int64_t high);
/// The members of `request[key]`, which may be missing.
Settings settings_in(const Value& request, const char* key);
/// Its `seed`, or a random one.
Seed seed_in(const Value& request);
/// From its `generator`, `seed` and `settings`.
Landscape landscape_in(const Registry& registry, const Value& request);
/// Its `x` and `z`, in whole metres. Each is 0 if it is not given.
std::array<std::int64_t, 2> place_in(const Value& request);

}  // namespace holmgang
