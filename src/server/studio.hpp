#pragma once

#include <deque>

#include "server/context.hpp"
#include "world/import/heightmap.hpp"

namespace holmgang::server {

/// Answers the map studio's requests, as in web/src/api.ts. Each call throws InputError for a bad one.
class Studio {
 public:
  static constexpr std::size_t most_heightmap_bytes = std::size_t{64} << 20U;

  explicit Studio(const Context& context) : context_(context) {}

  Value open(const std::string& map_name) const;
  Value preview(const Value& request) const;
  Value save(const Value& request) const;
  /// The last few are kept in memory, so that a change of parameters needs no new upload.
  Value add_heightmap(const std::string& name, const std::string& bytes, const Value& format);

 private:
  Draft draft_for(const Value& request) const;
  std::shared_ptr<const Heightmap> find_heightmap(const std::string& id) const;

  const Context& context_;
  mutable std::mutex mutex_;
  int added_ = 0;
  std::deque<std::pair<std::string, std::shared_ptr<const Heightmap>>> heightmaps_;  ///< By id, oldest first.
};

}  // namespace holmgang::server
