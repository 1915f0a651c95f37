#pragma once

#include <span>
#include <string>
#include <vector>

#include "holmgang/engine/encoding.hpp"

// What the games' encoders write their rows with. A block is a struct of floats and bools with a field list,
// which names its features. They run from 0 to 1 unless the list gives a range, and that range includes 0.
namespace holmgang {

FeatureGroup group_of_blocks(std::string name, const Type& block, int count);
template <class Block>
FeatureGroup blocks(std::string name, int count = 1) {
  return group_of_blocks(std::move(name), type_of<Block>(), count);
}

/// Fills a row of zeros, group by group, and keeps every number within its bounds.
class RowWriter {
 public:
  RowWriter(std::span<const FeatureGroup> groups, std::span<float> row) : groups_(groups), rest_(row) {}

  /// Fills the next group with `block_at(0)` and so on, for up to `count` blocks. Other slots stay zero.
  void fill(std::size_t count, const auto& block_at) {
    const FeatureGroup& group = groups_.front();
    const std::size_t slots = group.count;
    for (std::size_t slot = 0; slot < std::min(count, slots); ++slot) {
      const auto block = block_at(slot);
      write(ref_to(block), slot);
    }
    rest_ = rest_.subspan(slots * group.features.size());
    groups_ = groups_.subspan(1);
  }
  /// The same with one block for each item.
  void fill_from(const auto& items, const auto& block_of) {
    fill(items.size(), [&](std::size_t index) { return block_of(items[index]); });
  }
  void put(const auto& block) {
    fill(1, [&](std::size_t /*slot*/) { return block; });
  }

 private:
  void write(ConstRef block, std::size_t slot);

  std::span<const FeatureGroup> groups_;
  std::span<float> rest_;
};

/// Zero for a whole of zero.
inline float share_of(auto part, auto whole) {
  return whole == 0 ? 0 : static_cast<float>(part) / static_cast<float>(whole);
}

/// A vector on the ground plane, as someone who faces `ahead` would give it.
struct Relative {
  float ahead = 0, right = 0;
  void fields(Fields& f);
};

struct Place {
  Relative direction;
  float distance = 0;
  void fields(Fields& f);
};

/// Where an observer stands and faces. Distances are shares of its `reach`.
class Standpoint {
 public:
  Standpoint(Vec3 position, float facing, float reach)
      : position_(position), forward_(heading(facing)), reach_(reach) {}

  Relative relative(Vec2 vector) const { return {glm::dot(forward_, vector), cross(forward_, vector)}; }
  Relative towards(float direction) const { return relative(heading(direction)); }
  Place place_of(Vec3 point) const;
  /// The cosine of the angle by which something at `point` that faces this way misses the observer.
  float faced_by(Vec3 point, float facing) const;

 private:
  Vec3 position_;
  Vec2 forward_;
  float reach_;
};

/// Where something is on the map, for the rows that show the whole match.
struct Pose {
  float x = 0, z = 0;
  float facing_x = 0, facing_z = 0;

  static Pose of(Vec2 position, float facing, Vec2 map_size);
  void fields(Fields& f);
};

struct MatchClock {
  float time = 0;
  void fields(Fields& f);
};

}  // namespace holmgang
