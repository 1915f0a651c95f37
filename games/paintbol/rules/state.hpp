#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "holmgang/engine/game.hpp"
#include "holmgang/paintbol/senses.hpp"

namespace holmgang::paintbol {

inline int to_ticks(float seconds) { return static_cast<int>(std::lround(seconds * ticks_per_second)); }
inline float to_seconds(int ticks) { return static_cast<float>(ticks) / ticks_per_second; }

/// An order to move that is still being carried out.
struct Journey {
  Vec2 destination{};  ///< As ordered.
  Pace pace = Pace::walk;
  std::vector<Vec2> waypoints;  ///< The next one is last.
  bool planned_to_end = true;
  int hindrance = 0;  ///< Grows while other bodies are in the way.

  void fields(Fields& f);
};

struct HeldAim {
  Seat target = 0;
  BodyPart part = BodyPart::chest;
  int ticks = 0;

  void fields(Fields& f);
};

/// What a player has done so far. Counts of hits are of enemies only.
struct Tally {
  double hit_points = 0;
  int shots_fired = 0, shot_hits = 0, melee_hits = 0, grenade_hits = 0;
  int stealth_hits = 0, headshots = 0, multi_kills = 0, friendly_fire = 0;

  void fields(Fields& f);
};

/// The same for the team modes. In a deathmatch it stays empty.
struct ObjectiveTally {
  int points = 0;
  int zones_captured = 0, flags_grabbed = 0, flags_captured = 0, flags_returned = 0, commands_taken = 0,
      sites_denied = 0;
  int messages_sent = 0, messages_overheard = 0;

  void fields(Fields& f);
};

struct Avatar {
  static constexpr int never = -1'000'000;

  Team team = Team::blue;
  Status status = Status::playing;
  Vec3 position{};
  float facing = 0;
  Stance stance = Stance::standing;
  std::optional<Journey> journey;
  std::optional<HeldAim> aim;
  int lives = 0, grenades = 0;
  int cooldown_ticks = 0, disabled_ticks = 0;

  std::optional<Pace> moved;          ///< In the last tick.
  std::optional<Pace> loudest_steps;  ///< Since the last turn.
  std::optional<Activity> deed;       ///< An attack or message since the last turn.

  std::vector<int> last_saw;  ///< By seat: the tick of the last turn at which this player saw that one.
  std::vector<Noise> noises;
  std::vector<Message> messages;
  Tally tally;
  ObjectiveTally objectives;
  bool captain = false, carries_flag = false, shielded = false;

  bool playing() const { return status == Status::playing; }
  Vec3 point(BodyPart part) const { return raised(position, height_of(part, stance)); }
  Vec3 eyes() const { return point(BodyPart::head); }
  Activity activity() const;

  void fields(Fields& f);
};

struct Grenade {
  Seat thrower = 0;
  Vec3 position{}, velocity{};
  bool dropping = false;          ///< It has met an object, and falls straight to the ground.
  std::optional<int> fuse_ticks;  ///< From landing.

  void fields(Fields& f);
};

/// A noise at its source.
struct Sound {
  Seat seat = 0;
  Activity action = Activity::idle;
  Vec3 position{};
  float reach = 0;

  void fields(Fields& f);
};

/// It is carried if an enemy `carries_flag`, and then its position is that player's.
struct Flag {
  Vec3 position{};
  std::optional<int> return_ticks;  ///< While it lies where it was dropped.

  void fields(Fields& f);
};

/// A team's lack of a captain, in `orders`.
struct Vacancy {
  Seat deposed = 0;
  int ticks_left = 0;

  void fields(Fields& f);
};

struct State {
  int tick = 0;
  Random random;
  std::vector<Avatar> players;
  std::vector<Grenade> grenades;
  std::vector<Sound> sounds;  ///< Of the last tick.
  std::optional<Ending> ending;
  std::vector<SiteState> sites;
  std::vector<Seat> keepers;              ///< By zone: who captured it last, and so earns its points.
  std::vector<Flag> flags;                ///< By team.
  std::vector<std::vector<int>> targets;  ///< By team: the sites that score in `orders`, lowest first.
  std::vector<Vacancy> vacancies;         ///< By team. One counts only while the team has no captain.
  std::vector<Team> have_denied;          ///< In this round.

  int seats() const { return static_cast<int>(players.size()); }
  bool at_turn() const { return tick % ticks_per_turn == 0; }

  void fields(Fields& f);
};

Activity activity_of(Pace pace);

}  // namespace holmgang::paintbol
