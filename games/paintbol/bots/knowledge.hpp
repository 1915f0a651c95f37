#pragma once

#include <optional>
#include <vector>

#include "holmgang/paintbol/player.hpp"

namespace holmgang::paintbol {

struct Sighting {
  SeenPlayer player;
  float time = 0;

  void fields(Fields& f);
};

struct Suspicion {
  Noise noise;
  Vec3 guess{};  ///< Where it might have come from.
  float time = 0;

  void fields(Fields& f);
};

/// A grenade that is about to burst.
struct Danger {
  Vec3 position{};
  float until = 0;

  void fields(Fields& f);
};

/// What a bot has pieced together from its eyes, its ears and what it was told or overheard.
struct Knowledge {
  std::vector<Sighting> allies, enemies;  ///< The latest of each player.
  std::optional<Suspicion> suspicion;     ///< The latest noise that no known ally explains.
  std::vector<Danger> dangers;

  /// Call it every turn. `noticed` are the enemies in sight that the bot has had time to react to.
  void update(const Player& me, const std::vector<SeenPlayer>& noticed) {
    update(me, noticed, me.messages());
  }
  /// The same for a bot that believes only some of what it hears.
  void update(const Player& me, const std::vector<SeenPlayer>& noticed, const std::vector<Message>& believed);
  void forget_enemy(Seat id);

  /// Null if none is known.
  const Sighting* nearest_enemy(const Player& me) const;
  const Danger* danger_near(Vec3 point, float radius) const;
  bool ally_near(Vec3 point, float radius) const;

  void fields(Fields& f);
};

}  // namespace holmgang::paintbol
