#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "rules/state.hpp"

// What replays keep: events and frames.
namespace holmgang::paintbol {

enum class Attack : std::uint8_t { shot, melee, grenade };
constexpr auto names_of(Attack /*unused*/) { return std::array{"shot", "melee", "grenade"}; }

struct HitEvent {
  Seat attacker = 0, victim = 0;
  Attack attack = Attack::shot;
  bool stealth = false, headshot = false;
  int enemies_hit = 0;
  double points = 0;

  void fields(Fields& f);
};

struct ShotEvent {
  Seat seat = 0;
  Vec3 from{}, to{};

  void fields(Fields& f);
};

struct MeleeEvent {
  Seat seat = 0;

  void fields(Fields& f);
};

struct BurstEvent {
  Vec3 position{};

  void fields(Fields& f);
};

struct MessageEvent {
  Seat speaker = 0;
  float range = 0;
  std::vector<Item> items;
  std::vector<int> symbols;
  std::vector<Seat> hearers;

  void fields(Fields& f);
};

struct StatusEvent {
  Seat seat = 0;
  Status status = Status::playing;
  int lives = 0;
  Vec3 position{};

  void fields(Fields& f);
};

using Event = std::variant<HitEvent, ShotEvent, MeleeEvent, BurstEvent, MessageEvent, StatusEvent>;
using Events = std::vector<Event>;

/// In one seat's frame, the optional fields are there only for that seat, and the score for nobody.
struct PlayerFrame {
  Seat seat = 0;
  Vec3 position{};
  float facing = 0;
  Status status = Status::playing;
  Stance stance = Stance::standing;
  Activity action = Activity::idle;
  std::optional<int> lives, grenades;
  std::optional<double> score;
  std::optional<Seat> aim_target;
  std::optional<Vec2> destination;
  std::vector<Vec2> path;          ///< The next waypoint is last.
  std::vector<Seat> sees;          ///< As of the last turn.
  std::vector<int> sees_grenades;  ///< Of the frame's.
  std::vector<Noise> hears;        ///< Since the last turn.

  void fields(Fields& f);
};

struct Frame {
  std::vector<PlayerFrame> players;
  std::vector<SeenGrenade> grenades;
  std::vector<Sound> noises;  ///< Made in the last tick. One seat's frame has none: it must not tell where.

  void fields(Fields& f);
};

}  // namespace holmgang::paintbol
