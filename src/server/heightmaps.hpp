#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "server/http/exchange.hpp"
#include "world/import/heightmap.hpp"

namespace holmgang::server {

/// The last few heightmaps that were dropped on the studio, so that a change of parameters needs no new
/// upload. They are kept in memory only.
class Heightmaps {
 public:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20U;

  static bool is_upload(const Request& request);
  /// Returns `{id, source, parameters, format_keys}`. For a file that needs other settings of its format, the
  /// reason `unclear` takes the place of the first two. Throws InputError.
  Value add(const Request& upload);
  /// Throws Refusal for one that has made way for later ones.
  std::shared_ptr<const Heightmap> find(const std::string& id) const;

 private:
  mutable std::mutex mutex_;
  int added_ = 0;
  std::deque<std::pair<std::string, std::shared_ptr<const Heightmap>>> kept_;  ///< By id, oldest first.
};

}  // namespace holmgang::server
