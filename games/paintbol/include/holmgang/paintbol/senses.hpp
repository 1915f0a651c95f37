#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "holmgang/engine/player.hpp"
#include "holmgang/paintbol/rules.hpp"
#include "holmgang/world/object.hpp"

// Positions are those of the feet. Directions and facings are bearings on the map (see core/math.hpp).
namespace holmgang::paintbol {

struct SeenPlayer {
  Seat id = 0;
  Team team = Team::blue;
  Vec3 position{};
  float facing = 0;
  Stance stance = Stance::standing;
  Activity action = Activity::idle;

  void fields(Fields& f);
};

struct SeenObject {
  ObjectKind kind = ObjectKind::tree;
  Vec3 position{};
  Vec3 size{};  ///< Of its bounding box: along x, upwards, and along z.

  void fields(Fields& f);
};

struct SeenGrenade {
  Vec3 position{};
  bool landed = false;

  void fields(Fields& f);
};

struct Noise {
  float direction = 0;  ///< From the hearer towards the noise.
  Activity action = Activity::idle;

  void fields(Fields& f);
};

/// Talk carries only what sensors carry. Nothing checks that it is true.
using Item = std::variant<Noise, SeenPlayer, SeenObject>;

struct Message {
  std::optional<float> direction;  ///< None when the rule `hearing` is off.
  std::vector<Item> items;
  std::vector<int> symbols;

  void fields(Fields& f);
};

struct Aiming {
  Seat target = 0;
  BodyPart part = BodyPart::chest;
  float time = 0;

  void fields(Fields& f);
};

/// What a player knows of itself.
struct Self {
  Vec3 position{};
  float facing = 0;
  Status status = Status::playing;
  Stance stance = Stance::standing;
  bool moving = false;  ///< False once it has arrived, or has given up on a blocked way.
  std::optional<Aiming> aiming;
  int lives = 0;
  int grenades = 0;
  float cooldown = 0;  ///< Seconds until it can shoot or strike again.

  void fields(Fields& f);
};

/// The lists are empty unless the player is playing. Their order tells nothing.
struct Observation {
  float time = 0;
  Self me;
  std::vector<SeenPlayer> players;
  std::vector<SeenGrenade> grenades;
  std::vector<Noise> noises;        ///< Since the last turn.
  std::vector<Message> messages;    ///< Since the last turn.
  std::vector<SeenObject> objects;  ///< The costly sensor.

  void fields(Fields& f);
};

/// What a player is told at the start.
struct Briefing {
  Seat seat = 0;
  Team team = Team::blue;
  Vec2 map_size{};
  std::vector<SeenObject> objects;  ///< All of them, if `map_knowledge` is `full`.

  void fields(Fields& f);
};

}  // namespace holmgang::paintbol
