#pragma once

#include <variant>
#include <vector>

#include "holmgang/tanks/senses.hpp"

// What replays keep: events, frames and scenery.
namespace holmgang::tanks {

enum class Weapon : std::uint8_t { shell, missile };
constexpr auto names_of(Weapon /*unused*/) { return std::array{"shell", "missile"}; }

struct SpawnEvent {
  Seat seat = 0;
  Level level = Level::beginner;
  Vec3 position{};

  void fields(Fields& f) {
    f.tag("type", "spawn", "The enemy base sent out a tank");
    f("seat", seat);
    f("level", level);
    f("position", position);
  }
};

struct ShotEvent {
  Seat seat = 0;
  Weapon weapon = Weapon::shell;
  Vec3 position{};

  void fields(Fields& f) {
    f.tag("type", "shot", "A tank fired a shell or launched a missile");
    f("seat", seat);
    f("weapon", weapon);
    f("position", position);
  }
};

struct HitEvent {
  Seat seat = 0, victim = 0;
  Weapon weapon = Weapon::shell;
  int damage = 0;
  Vec3 position{};

  void fields(Fields& f) {
    f.tag("type", "hit", "A shell or missile hit a tank");
    f("seat", seat);
    f("victim", victim);
    f("weapon", weapon);
    f("damage", damage);
    f("position", position);
  }
};

struct BurstEvent {
  Seat seat = 0;
  Weapon weapon = Weapon::shell;
  Vec3 position{};

  void fields(Fields& f) {
    f.tag("type", "burst", "A shell or missile ended without hitting a tank");
    f("seat", seat);
    f("weapon", weapon);
    f("position", position);
  }
};

struct KillEvent {
  Seat seat = 0, victim = 0;
  int gold = 0;
  Vec3 position{};

  void fields(Fields& f) {
    f.tag("type", "kill", "A tank was destroyed");
    f("seat", seat);
    f("victim", victim);
    f("gold", gold);
    f("position", position);
  }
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

  void fields(Fields& f) {
    seen.fields(f);
    f("pitch", pitch);
    f("roll", roll);
    f("gun_pitch", gun_pitch);
    f("sighted", sighted);
    f("reload", reload);
    f("kills", kills);
    f("gold", gold);
    f("score", score);
    f("path", path);
  }
};

struct MissileFrame {
  SeenMissile seen;
  std::vector<Vec3> controls;  ///< Of n joined cubic segments, so 3n + 1.
  std::vector<Vec3> curve;     ///< The same, flattened.

  void fields(Fields& f) {
    seen.fields(f);
    f("controls", controls);
    f("curve", curve);
  }
};

struct Frame {
  std::vector<TankFrame> players;
  std::vector<SeenShell> shells;
  std::vector<MissileFrame> missiles;
  std::vector<int> experience;  ///< By team.

  void fields(Fields& f) {
    f("players", players).rounded_to(100);
    f("shells", shells).rounded_to(100);
    f("missiles", missiles).rounded_to(100);
    f("experience", experience);
  }
};

/// A seat's tank, as the rules and its options make it.
struct Build {
  Model model = Model::light;
  int health = 0;
  float speed = 0;
  float reload = 0;
  int repair = 0;
  float repair_time = 0;

  void fields(Fields& f) {
    f("model", model);
    f("health", health);
    f("speed", speed);
    f("reload", reload);
    f("repair", repair);
    f("repair_time", repair_time);
  }
};

struct Scenery {
  std::vector<Vec3> bases;    ///< In an assault, the player's start and then the enemy base.
  std::vector<Build> builds;  ///< By seat.

  void fields(Fields& f) {
    f("bases", bases);
    f("builds", builds);
  }
};

}  // namespace holmgang::tanks
