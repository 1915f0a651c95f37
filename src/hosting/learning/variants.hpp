#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "holmgang/engine/encoding.hpp"
#include "hosting/learning/map_pool.hpp"

namespace holmgang {

/// What all episodes of a batch have in common, unless they change it.
struct BatchSpec {
  /// Its rules may hold encoder options too. Of its teams only the number counts.
  MatchSpec match;
  int matches = 1;
  int threads = 1;
  std::string map_pool;
  int num_maps = 1;
  /// Names that the caller knows, for the error about a setting that is no rule or encoder option. Those with
  /// a text are refused with that advice, and the others are suggested like any option.
  Value hints = Value::Object{};

  void fields(Fields& f);
};

/// The rules, rewards and maps of an episode.
struct Variant {
  MatchPlan plan;
  int seats = 0;
  std::shared_ptr<const Encoder> encoder;
  std::shared_ptr<MapPool> maps;
};

/// A batch's own variant, and those that a curriculum makes of it. A copy shares the maps.
class Variants {
 public:
  /// If any `maps` are given, they are the pool. Throws InputError.
  Variants(const Registry& registry, BatchSpec spec, const std::vector<SharedMap>& maps);

  const Variant& base() const { return base_; }
  /// `changes` are rules, encoder options, and map parameters with the prefix "map.". The result has the
  /// base's observations and actions, and no more seats or state. Otherwise it throws InputError.
  Variant with(const Settings& changes);
  /// Spares the making of this map when a variant with new rules asks for it soon.
  void keep(const SharedMap& map);
  /// Empty unless the maps are generated.
  std::vector<std::string> map_parameters() const;

 private:
  /// Without its maps.
  Variant variant_of(MatchPlan plan) const;
  Variant changed(const Settings& changes) const;

  const Registry* registry_;
  BatchSpec spec_;
  std::string generator_;  ///< Empty if the maps are made already.
  Variant base_;
  // The latest come last. A curriculum may draw new values for every episode, so both are bounded.
  std::deque<std::pair<Value, Variant>> recent_;
  std::deque<SharedMap> recent_maps_;
};

}  // namespace holmgang
