#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "holmgang/core/random.hpp"
#include "holmgang/world/object.hpp"
#include "holmgang/world/terrain.hpp"

namespace holmgang {

/// How a map was made. It is no part of the map's hash, and agents never see it.
struct MapOrigin {
  std::string generator;
  Seed seed = 0;
  Value parameters = Value::Object{};

  void fields(Fields& f);
};

/// Terrain and objects. Immutable, so matches and threads share it.
class Map {
 public:
  /// Rounds heights to centimetres. Throws InputError if the parts disagree or pass a limit.
  Map(Terrain terrain, std::vector<Object> objects, MapOrigin origin = {});

  const Terrain& terrain() const { return terrain_; }
  const std::vector<Object>& objects() const { return objects_; }
  const MapOrigin& origin() const { return origin_; }
  std::uint64_t hash() const { return hash_; }

  /// By cell: whether it is walkable, and no object's footprint covers its centre.
  std::vector<bool> walkable_cells() const;
  double walkable_share() const;

  /// What a game builds from this map, such as a navmesh: made on first use, then kept under `key` for as
  /// long as the map lives. A key must always be used with the same `T`.
  template <class T>
  std::shared_ptr<const T> prepared(const std::string& key,
                                    const std::function<std::shared_ptr<const T>()>& make) const {
    const std::scoped_lock lock(preparing_);
    std::shared_ptr<const void>& kept = prepared_[key];
    if (!kept) kept = make();
    return std::static_pointer_cast<const T>(kept);
  }

 private:
  Terrain terrain_;
  std::vector<Object> objects_;
  MapOrigin origin_;
  std::uint64_t hash_ = 0;
  mutable std::recursive_mutex preparing_;
  mutable std::map<std::string, std::shared_ptr<const void>> prepared_;
};

using SharedMap = std::shared_ptr<const Map>;

/// The content of a `.hmap` file.
std::string encode_map(const Map& map);
/// Throws InputError naming the cause.
SharedMap decode_map(std::string_view bytes);

void save_map(const Map& map, const std::filesystem::path& path);
SharedMap load_map(const std::filesystem::path& path);

}  // namespace holmgang
