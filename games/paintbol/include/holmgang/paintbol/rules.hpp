#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "holmgang/core/fields.hpp"

namespace holmgang::paintbol {

inline constexpr int ticks_per_second = 10;
inline constexpr int ticks_per_turn = 5;
inline constexpr float gravity = 9.81F;
inline constexpr int most_message_items = 32;
inline constexpr int most_message_symbols = 8;
/// In the mode `orders`: the sites, those of them that score for each team, and the players who hold one.
inline constexpr int order_sites = 6, targets_per_team = 2, holders_needed = 2;
/// Under the rule `concealed_beyond`: how near to an object a player must be.
inline constexpr float cover_reach = 1.2F;
/// A second, on top of the one that a site of `orders` gives, while the captain is among its holders.
inline constexpr int points_for_a_captain = 1;
/// Likewise for each of a team's targets, while both score.
inline constexpr int points_for_a_pair = 1;
/// Above the ground, in metres: a site's banner, and a flag that lies off its stand.
inline constexpr float banner_height = 8, flag_height = 2;
/// Outside the mode `orders`, the seconds for which built-in bots obey an order. The rules bind nobody to it.
inline constexpr float order_lifetime = 45;
/// In capturing a zone, a concealed player counts as this many.
inline constexpr int weight_of_cover = 3;
inline constexpr int points_for_a_grab = 1, points_for_a_capture = 10;

enum class Team : std::uint8_t { blue, red };
constexpr auto names_of(Team /*unused*/) { return std::array{"blue", "red"}; }
constexpr Team other_than(Team team) { return team == Team::blue ? Team::red : Team::blue; }

/// All but the first are the team modes, in which only objectives score.
enum class Mode : std::uint8_t { deathmatch, zones, flag, orders };
constexpr auto names_of(Mode /*unused*/) { return std::array{"deathmatch", "zones", "flag", "orders"}; }

enum class MapKnowledge : std::uint8_t { none, terrain, full };
constexpr auto names_of(MapKnowledge /*unused*/) { return std::array{"none", "terrain", "full"}; }

/// The navmesh's MeshDetail. It decides the starts, the sites and every path.
enum class Navigation : std::uint8_t { coarse, quick };
constexpr auto names_of(Navigation /*unused*/) { return std::array{"coarse", "quick"}; }

enum class Status : std::uint8_t { playing, disabled, out };
constexpr auto names_of(Status /*unused*/) { return std::array{"playing", "disabled", "out"}; }

enum class Stance : std::uint8_t { standing, crouched };
constexpr auto names_of(Stance /*unused*/) { return std::array{"standing", "crouched"}; }

/// From quietest to loudest.
enum class Pace : std::uint8_t { crouch, walk, run };
constexpr auto names_of(Pace /*unused*/) { return std::array{"crouch", "walk", "run"}; }

enum class BodyPart : std::uint8_t { head, chest, legs };
constexpr auto names_of(BodyPart /*unused*/) { return std::array{"head", "chest", "legs"}; }

/// What a player is seen doing, or what made a noise. `crouch` is moving while crouched.
enum class Activity : std::uint8_t {
  idle,
  crouch,
  walk,
  run,
  aim,
  shoot,
  melee,
  throw_grenade,
  communicate,
  burst,
  carry_flag,
  take_command
};
constexpr auto names_of(Activity /*unused*/) {
  return std::array{"idle",  "crouch",        "walk",        "run",   "aim",        "shoot",
                    "melee", "throw_grenade", "communicate", "burst", "carry_flag", "take_command"};
}

/// How far a noise carries, in metres. Talk carries as far as its speaker chooses.
constexpr float noise_reach(Activity cause) {
  switch (cause) {
    case Activity::crouch:
      return 3;
    case Activity::walk:
      return 12;
    case Activity::run:
      return 30;
    case Activity::shoot:
      return 80;
    case Activity::melee:
      return 8;
    case Activity::throw_grenade:
      return 6;
    case Activity::burst:
      return 120;
    case Activity::carry_flag:
      return 100;
    case Activity::take_command:
      return 40;
    default:
      return 0;
  }
}

/// Above the feet. The eyes, from which shots and throws start too, are at the height of the head.
constexpr float height_of(BodyPart part, Stance stance) {
  constexpr std::array standing{1.65F, 1.2F, 0.45F};
  constexpr std::array crouched{1.0F, 0.6F, 0.25F};
  return (stance == Stance::standing ? standing : crouched).at(static_cast<std::size_t>(part));
}

struct Rules {
  int team_size = 5;
  float time_limit = 600;
  int lives = 5;
  int grenades = 3;
  float disabled_time = 5;
  float run_speed = 6;
  float walk_speed = 3;
  float crouch_speed = 1.5F;
  float sight_range = 60;
  float field_of_view = 120;
  float cooldown = 1;
  float shot_spread = 0.35F;
  float melee_range = 2;
  float melee_arc = 90;
  float grenade_speed = 20;
  float grenade_fuse = 2;
  float grenade_radius = 6;
  float stealth_time = 5;
  double multi_hit_factor = 2;
  double multi_hit_power = 2;
  MapKnowledge map_knowledge = MapKnowledge::terrain;
  bool hearing = true;
  bool talk = true;
  bool overhearing = true;
  float talk_range = 100;
  int vocabulary = 0;
  Mode mode = Mode::deathmatch;
  bool voices = false;
  std::optional<float> concealed_beyond;
  float site_radius = 10;
  float base_radius = 12;
  int zones = 7;
  int rich_zones = 1;
  int rich_worth = 10;
  float capture_time = 12;
  float carrier_speed = 1;
  float escorted_speed = 5;
  float escort_range = 12;
  float flag_return_time = 20;
  float round_time = 100;
  float vacancy_time = 120;
  /// As in a stored match that does not say. A new match has `quick`, unless it asks for this.
  Navigation navigation = Navigation::coarse;
  std::optional<int> red_team_size;
  std::optional<float> captain_speed;

  bool has_objectives() const { return mode != Mode::deathmatch; }
  bool captain_stays() const { return captain_speed == 0.F; }
  int size_of(Team team) const { return team == Team::red ? red_team_size.value_or(team_size) : team_size; }
  /// Blue's seats come first, and then red's.
  int first_seat_of(Team team) const { return team == Team::red ? team_size : 0; }
  int seats() const { return size_of(Team::blue) + size_of(Team::red); }
  void fields(Fields& f);
};

/// Whoever sets up the match chooses these, to measure what talk is worth to any agent.
struct SeatOptions {
  bool mute = false;
  bool deaf = false;
  bool overhears = true;
  bool audible = true;

  void fields(Fields& f);
};

}  // namespace holmgang::paintbol
