#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "holmgang/core/fields.hpp"

// `describe steal-tower` explains each field.
namespace holmgang::steal_tower {

inline constexpr int ticks_per_second = 20;
inline constexpr int ticks_per_turn = 4;
inline constexpr int most_builders = 6;

/// A builder takes a log or booster whose centre is this near, in metres.
inline constexpr float item_reach = 1;
/// It unloads and steals this near to the centre of a warehouse.
inline constexpr float warehouse_reach = 2.5F;

enum class Class : std::uint8_t { builder, thief, strongman };
constexpr auto names_of(Class /*unused*/) { return std::array{"builder", "thief", "strongman"}; }

/// What a class can do.
struct Talents {
  float speed = 0;
  int field_load = 0;  ///< It picks up logs while it carries fewer than this.
  int theft_load = 0;  ///< It steals until it carries this many.

  void fields(Fields& f);
};

/// Logs side by side, end to end in a ring, upright in a ring, or leaning together.
enum class Shape : std::uint8_t { deck, ring, posts, spire };
constexpr auto names_of(Shape /*unused*/) { return std::array{"deck", "ring", "posts", "spire"}; }

/// A part of a tower: equal layers of logs.
struct Storey {
  Shape shape = Shape::deck;
  int logs = 2;
  int layers = 1;
  float width = 3;
  float twist = 0;

  void fields(Fields& f);
};

struct Rules {
  int level = 1;
  std::vector<Storey> tower;
  float time_limit = 600;

  int logs = 6;
  float log_return = 15;
  float unload_time = 2;
  float steal_time = 2;
  float lock_time = 30;

  int boosters = 1;
  float booster_return = 20;
  float boost = 1.5F;
  float boost_time = 5;
  int trampolines = 2;

  int builder_load = 3;
  int thief_load = 5;
  int strongman_load = 5;
  float builder_speed = 5;
  /// For two builders, three and so on. The last stands for any more; with none, it is a builder's.
  std::vector<float> thief_speeds, strongman_speeds;
  std::optional<float> thief_speed, strongman_speed;  ///< In place of those.

  /// The logs that finish the tower.
  int goal() const;
  Talents talents(Class of, int builders) const;
  void fields(Fields& f);
};

}  // namespace holmgang::steal_tower
