#pragma once

#include <array>
#include <cstdint>

#include "holmgang/core/fields.hpp"

// `describe tanks` explains each field.
namespace holmgang::tanks {

inline constexpr int ticks_per_second = 50;
inline constexpr float tick_seconds = 1.F / ticks_per_second;
/// A tank collides as a circle of this radius, and is hit as a ball of it around its gun.
inline constexpr float tank_radius = 1.3F;
/// Above the ground. Shells start here, and a person looks out from a little higher.
inline constexpr float gun_height = 1.3F;

inline constexpr int ticks_per_turn = 5;
inline constexpr float turn_seconds = tick_seconds * ticks_per_turn;
inline constexpr int most_team_size = 10;

enum class Mode : std::uint8_t { assault, duel };
constexpr auto names_of(Mode /*unused*/) { return std::array{"assault", "duel"}; }

/// The tanks that the player of an assault can drive.
enum class Model : std::uint8_t { light, medium, heavy };
constexpr auto names_of(Model /*unused*/) { return std::array{"light", "medium", "heavy"}; }

struct ModelSheet {
  Model model = Model::light;
  int health = 0;
  float speed = 0;
  int price = 0;  ///< In gold.
};

inline constexpr std::array<ModelSheet, 3> models{
    {{Model::light, 100, 5, 0}, {Model::medium, 150, 8, 100}, {Model::heavy, 200, 10, 500}}};
constexpr const ModelSheet& sheet_of(Model model) { return models.at(static_cast<std::size_t>(model)); }

/// A seat may be `mixed`; each of its tanks then has one of the other three.
enum class Level : std::uint8_t { beginner, intermediate, advanced, mixed };
constexpr auto names_of(Level /*unused*/) {
  return std::array{"beginner", "intermediate", "advanced", "mixed"};
}

/// For destroying a tank of that level in an assault.
constexpr int gold_for(Level level) { return 100 << static_cast<int>(level); }

inline constexpr int experience_per_shell = 10;
inline constexpr int experience_per_missile = 50;
/// Above these, a new tank of a `mixed` seat may have that level.
inline constexpr int experience_for_intermediate = 100;
inline constexpr int experience_for_advanced = 200;

struct Rules {
  Mode mode = Mode::assault;
  float time_limit = 300;
  int kills_to_win = 10;
  bool endless = false;
  int enemies = 5;
  float spawn_time = 5;
  int team_size = 1;

  float turn_rate = 45;
  int shell_damage = 10;
  float shell_speed = 20;
  float shell_life = 2;

  int missiles = 3;
  int missile_damage = 20;
  float missile_speed = 10;
  float missile_life = 8;

  int enemy_health = 100;
  float enemy_speed = 5;
  float enemy_reload = 3;
  int enemy_repair = 5;
  float enemy_repair_time = 5;
  float player_reload = 0.33F;
  int player_repair = 1;
  float player_repair_time = 1;
  float duel_reload = 1;

  int path_budget = 400;

  float shell_range() const { return shell_speed * shell_life; }
  void fields(Fields& f);
};

}  // namespace holmgang::tanks
