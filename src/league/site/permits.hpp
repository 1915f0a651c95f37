#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "league/records.hpp"

namespace holmgang::league {

/// Limits the slow requests that are under way, so that no entrant takes the threads or the memory that the
/// others need. It must outlive its permits. Every call is safe from any thread.
class Permits {
 public:
  Permits(int most_for_each, std::size_t most_bytes)
      : most_for_each_(most_for_each), free_bytes_(most_bytes) {}

  /// For a request with a body of `bytes`. Destroying the permit gives it back. Throws HttpError.
  std::shared_ptr<void> take(EntrantId entrant, std::size_t bytes);

 private:
  int most_for_each_;
  std::mutex mutex_;
  std::size_t free_bytes_;
  std::map<EntrantId, int> taken_;
};

}  // namespace holmgang::league
