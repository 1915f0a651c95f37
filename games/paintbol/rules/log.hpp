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

struct SiteEvent {
  int site = 0;
  std::optional<Team> owner;

  void fields(Fields& f);
};

enum class FlagChange : std::uint8_t { grabbed, picked_up, dropped, returned, captured };
constexpr auto names_of(FlagChange /*unused*/) {
  return std::array{"grabbed", "picked_up", "dropped", "returned", "captured"};
}

struct FlagEvent {
  Team team = Team::blue;
  FlagChange change = FlagChange::grabbed;
  std::optional<Seat> seat;
  Vec3 position{};

  void fields(Fields& f);
};

struct CaptainEvent {
  Seat seat = 0;

  void fields(Fields& f);
};

struct TargetsEvent {
  Team team = Team::blue;
  std::vector<int> sites;

  void fields(Fields& f);
};

struct DenialEvent {
  Seat seat = 0;
  int site = 0;

  void fields(Fields& f);
};

using Event = std::variant<HitEvent, ShotEvent, MeleeEvent, BurstEvent, MessageEvent, StatusEvent, SiteEvent,
                           FlagEvent, CaptainEvent, TargetsEvent, DenialEvent>;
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
  bool captain = false, carries_flag = false, shielded = false;
  std::vector<int> sees_sites, sees_flags;  ///< Of the frame's.

  void fields(Fields& f);
};

struct Frame {
  std::vector<PlayerFrame> players;
  std::vector<SeenGrenade> grenades;
  std::vector<Sound> noises;  ///< Made in the last tick. One seat's frame has none: it must not tell where.
  std::vector<SiteState> sites;
  std::vector<SeenFlag> flags;
  std::vector<std::vector<int>> targets;  ///< By team. One seat's frame has only what a captain is told.

  void fields(Fields& f);
};

struct Scenery {
  std::vector<Site> sites, bases;

  void fields(Fields& f);
};

}  // namespace holmgang::paintbol
