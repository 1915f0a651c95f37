#pragma once

#include <optional>
#include <vector>

#include "holmgang/engine/player.hpp"
#include "holmgang/tanks/rules.hpp"

// Everyone sees every tank, shell and missile. Hidden are chance, other tanks' orders and posts, and when a
// foe's gun will be loaded.
namespace holmgang::tanks {

struct Briefing {
  Seat seat = 0;
  int team = 0;  ///< In an assault the player is team 0.
  Vec2 map_size{};
  std::vector<Vec3> bases;  ///< Where the tanks of each team start; in a duel, dealt by lot.

  void fields(Fields& f);
};

struct SeenTank {
  Seat seat = 0;
  int team = 0;
  bool alive = false;
  int life = 0;  ///< Counts the tanks that this seat has had.
  Level level = Level::beginner;
  Vec3 position{};  ///< On the ground.
  float facing = 0;
  float speed = 0;
  int health = 0, full_health = 0;
  int missiles = 0;

  Vec3 gun() const { return raised(position, gun_height); }
  Vec2 velocity() const { return heading(facing) * speed; }
  void fields(Fields& f);
};

struct SeenShell {
  int id = 0;  ///< Shells and missiles are numbered as they are fired.
  Seat seat = 0;
  Vec3 position{}, velocity{};

  void fields(Fields& f);
};

struct SeenMissile {
  int id = 0;
  Seat seat = 0, target = 0;
  Vec3 position{}, velocity{};

  void fields(Fields& f);
};

/// What a seat's tanks have done in all.
struct Tally {
  int kills = 0, deaths = 0, gold = 0;
  int shells_fired = 0, shell_hits = 0;
  int missiles_launched = 0, missile_hits = 0, missiles_downed = 0;
  int damage_dealt = 0, damage_taken = 0;

  void fields(Fields& f);
};

struct Observation {
  float time = 0;
  std::vector<SeenTank> tanks;  ///< By seat, this one and the destroyed included.
  std::vector<SeenShell> shells;
  std::vector<SeenMissile> missiles;
  float reload = 0;                 ///< Seconds until this tank can fire.
  float top_speed = 0;              ///< Of this tank.
  std::optional<float> hit_at;      ///< When this tank was last hit.
  Vec3 post{};                      ///< A place in the field that was dealt to this tank.
  std::optional<Vec2> destination;  ///< Of `move_to`, until the tank is there.
  int experience = 0;               ///< Of this team.
  Tally tally;
  std::optional<int> winner;  ///< A team.

  void fields(Fields& f);
};

}  // namespace holmgang::tanks
