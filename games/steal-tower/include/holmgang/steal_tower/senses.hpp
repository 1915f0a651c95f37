#pragma once

#include <optional>
#include <vector>

#include "holmgang/engine/player.hpp"
#include "holmgang/steal_tower/rules.hpp"

// Everyone sees the whole field. Hidden are only where rivals are heading, and when a taken item will return.
namespace holmgang::steal_tower {

enum class SiteKind : std::uint8_t { warehouse, log, booster };
constexpr auto names_of(SiteKind /*unused*/) { return std::array{"warehouse", "log", "booster"}; }

/// A fixed place: a warehouse, or a spot where a log or booster appears.
struct Site {
  int id = 0;  ///< Its index in the briefing.
  SiteKind kind = SiteKind::log;
  Vec3 position{};

  void fields(Fields& f);
};

struct Trampoline {
  Vec3 position{}, landing{};

  void fields(Fields& f);
};

/// The distance between sites that no path was found to join.
inline constexpr float no_path = 1e9F;

struct Briefing {
  Seat seat = 0;
  Vec2 map_size{};
  int goal = 0;
  std::vector<Site> sites;
  std::vector<std::vector<float>> distances;  ///< Path lengths, from one site to another.
  std::vector<Trampoline> trampolines;
  std::vector<Talents> talents;  ///< By seat.
  /// The lengths of partial paths; see PathQuery. Empty where they all equal `distances`.
  std::vector<std::vector<float>> partial_distances;

  void fields(Fields& f);
};

enum class Activity : std::uint8_t { idle, run, jump, unload, steal };
constexpr auto names_of(Activity /*unused*/) { return std::array{"idle", "run", "jump", "unload", "steal"}; }

struct SeenBuilder {
  Seat seat = 0;
  Class kind = Class::builder;
  Vec3 position{};
  float facing = 0;
  Activity action = Activity::idle;
  int load = 0;     ///< Logs on its back.
  float boost = 0;  ///< Seconds of it left.
  Site warehouse;
  int stock = 0;   ///< Logs in its warehouse: its score.
  float lock = 0;  ///< Seconds until its warehouse can be robbed again.

  void fields(Fields& f);
};

/// How often a builder has done each thing.
struct Tally {
  int logs_picked = 0, logs_stolen = 0, logs_lost = 0;
  int thefts = 0, deliveries = 0, boosters = 0, jumps = 0;

  void fields(Fields& f);
};

struct Observation {
  float time = 0;
  std::vector<SeenBuilder> builders;  ///< By seat, this one included.
  std::vector<Site> logs, boosters;   ///< Those that are there now.
  std::optional<Vec2> destination;
  Tally tally;
  std::optional<Seat> winner;

  void fields(Fields& f);
};

}  // namespace holmgang::steal_tower
