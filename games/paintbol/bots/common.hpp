#pragma once

#include <cstdint>
#include <optional>

#include "holmgang/paintbol/player.hpp"

// Small habits that the bots share. Like the bots, they use only the public API.
namespace holmgang::paintbol {

/// Bounds the places, times and counts that a bot is given back from a save.
inline constexpr double largest_memory = 1e6;

/// What makes a bot easier to beat.
struct Handicap {
  float reaction_time = 0;
  float aim_error = 0;

  void fields(Fields& f);
};

/// Holds back what a bot sees until its reaction time has passed.
struct Reflexes {
  std::optional<float> ready_at;

  /// The enemies in sight, nearest first, once the bot has had time to notice them. Call it every turn.
  std::vector<SeenPlayer> noticed_enemies(Player& me, const Handicap& handicap);

  void fields(Fields& f) { f("ready_at", ready_at); }
};

/// From this chance on, an enemy who is gone next turn is taken to be hit, even if the shooter hid.
inline constexpr float sure_chance = 0.7F;

enum class Attention : std::uint8_t { elsewhere, facing_me, aiming_at_me };

/// A shot that a bot could take.
struct Opening {
  SeenPlayer target;
  BodyPart part = BodyPart::chest;
  HitChance odds;
  Attention attention = Attention::elsewhere;
};

Vec3 kept_on_map(const Player& me, Vec3 point);

/// On walkable ground, as far as the rules let the bot know.
Vec3 random_point(Player& me);

/// By distance from its own base, starting again after the farthest. There must be a site.
const Site& nth_site_from_base(const Player& me, int index);

bool within_melee_reach(const Player& me, const SeenPlayer& enemy);

}  // namespace holmgang::paintbol
