#pragma once

#include <variant>
#include <vector>

#include "holmgang/tanks/senses.hpp"

// What replays keep: events, frames and scenery.
namespace holmgang::tanks {

enum class Weapon : std::uint8_t { shell, missile };
constexpr auto names_of(Weapon /*unused*/) { return std::array{"shell", "missile"}; }

/// Type "spawn".
struct SpawnEvent {
  Seat seat = 0;
  Level level = Level::beginner;
  Vec3 position{};

  void fields(Fields& f);
};

/// Type "shot".
struct ShotEvent {
  Seat seat = 0;
  Weapon weapon = Weapon::shell;
  Vec3 position{};

  void fields(Fields& f);
};

/// Type "hit".
struct HitEvent {
  Seat seat = 0, victim = 0;
  Weapon weapon = Weapon::shell;
  int damage = 0;
  Vec3 position{};

  void fields(Fields& f);
};

/// Type "burst": a shell or missile ended without hitting a tank.
struct BurstEvent {
  Seat seat = 0;
  Weapon weapon = Weapon::shell;
  Vec3 position{};

  void fields(Fields& f);
};

/// Type "kill".
struct KillEvent {
  Seat seat = 0, victim = 0;
  int gold = 0;
  Vec3 position{};

  void fields(Fields& f);
};

using Event = std::variant<SpawnEvent, ShotEvent, HitEvent, BurstEvent, KillEvent>;
using Events = std::vector<Event>;

/// In JSON the fields of `seen` stand beside the others.
struct TankFrame {
  SeenTank seen;
  float pitch = 0, roll = 0;    ///< Of the hull; see Tilt.
  float gun_pitch = 0;          ///< Above the level, in degrees.
  std::optional<Seat> sighted;  ///< The foe that the gun is laid on.
  std::optional<float> reload;  ///< Seconds left. In one seat's frame, only for its team.
  int kills = 0, gold = 0;
  double score = 0;
  std::vector<Vec2> path;  ///< The corners ahead on its A* path.

  void fields(Fields& f);
};

struct MissileFrame {
  SeenMissile seen;
  std::vector<Vec3> controls;  ///< Of n joined cubic segments, so 3n + 1.
  std::vector<Vec3> curve;     ///< The same, flattened.

  void fields(Fields& f);
};

struct Frame {
  std::vector<TankFrame> players;
  std::vector<SeenShell> shells;
  std::vector<MissileFrame> missiles;
  std::vector<int> experience;  ///< By team.

  void fields(Fields& f);
};

/// A seat's tank, as the rules and its options make it.
struct Build {
  Model model = Model::light;
  int health = 0;
  float speed = 0;
  float reload = 0;
  int repair = 0;
  float repair_time = 0;

  void fields(Fields& f);
};

struct Scenery {
  std::vector<Vec3> bases;    ///< In an assault, the player's start and then the enemy base.
  std::vector<Build> builds;  ///< By seat.

  void fields(Fields& f);
};

}  // namespace holmgang::tanks
