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
  bool captain = false;  ///< Only allies can tell.
  bool carries_flag = false;
  bool shielded = false;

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

/// A disc of ground that matters: a zone, a flag's stand, or a base.
struct Site {
  int id = 0;
  Vec3 position{};
  float radius = 0;
  std::optional<Team> team;  ///< Of a stand or a base.

  bool contains(Vec3 point) const { return ground_distance(position, point) <= radius; }
  void fields(Fields& f);
};

/// What a site's banner shows.
struct SiteState {
  int site = 0;
  /// Who has captured a zone, holds a site of `orders` now, or has its flag on this stand.
  std::optional<Team> owner;
  std::optional<Team> taker;  ///< Who is capturing a zone.
  float progress = 0;
  int worth = 1;        ///< Of a zone: points a second.
  bool denied = false;  ///< In `orders`: it scores for nobody until the round ends.
  float age = 0;        ///< In talk: seconds since it was seen.

  void fields(Fields& f);
};

/// A flag that nobody carries.
struct SeenFlag {
  Team team = Team::blue;
  Vec3 position{};

  void fields(Fields& f);
};

/// "Go to that site." The rules make nobody obey it.
struct Order {
  Team team = Team::blue;
  int site = 0;
  std::optional<Seat> seat;  ///< None for the whole team.

  void fields(Fields& f);
};

/// Talk carries what sensors carry, and orders. Nothing checks that it is true.
using Item = std::variant<Noise, SeenPlayer, SeenObject, SiteState, SeenFlag, Order>;

struct Message {
  std::optional<float> direction;  ///< None when the rule `hearing` is off.
  std::vector<Item> items;
  std::vector<int> symbols;
  std::optional<Seat> speaker;  ///< Under the rule `voices`, an ally's is known. None is then an enemy.
  bool from_captain = false;    ///< Likewise known only of an ally.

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
  bool captain = false;
  bool carries_flag = false;
  bool shielded = false;  ///< Nothing can hit it, until it attacks or leaves its base.
  bool concealed = false;
  bool can_deny = false;     ///< It is the captain in `orders`, and its team has denied no site this round.
  std::vector<int> targets;  ///< The sites that score for its team now. Only a captain in `orders` is told.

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
  std::vector<SiteState> sites;     ///< Of those that it stands in, or whose banners it sees.
  std::vector<SeenFlag> flags;

  void fields(Fields& f);
};

/// What a player is told at the start.
struct Briefing {
  Seat seat = 0;
  Team team = Team::blue;
  Vec2 map_size{};
  std::vector<SeenObject> objects;  ///< All of them, if `map_knowledge` is `full`.
  std::vector<Site> sites;          ///< By id. A flag's stand has the number of its team.
  std::vector<Site> bases;          ///< By team.
  SeatOptions options;

  void fields(Fields& f);
};

}  // namespace holmgang::paintbol
