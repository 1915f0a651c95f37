#pragma once

#include "bots/common.hpp"
#include "bots/knowledge.hpp"
#include "holmgang/ai/influence_map.hpp"

namespace holmgang::paintbol::tactician {

inline constexpr float turn_seconds = static_cast<float>(ticks_per_turn) / ticks_per_second;

enum class Shown : std::uint8_t { nothing, threat, searched, exposure };
constexpr auto names_of(Shown /*unused*/) { return std::array{"nothing", "threat", "searched", "exposure"}; }

/// Each technique can be switched off, to measure what it is worth.
struct Parameters : Handicap {
  bool hide = true;
  bool survey = true;
  bool influence = true;
  bool teamwork = true;
  bool eavesdrop = true;
  Shown show = Shown::threat;

  void fields(Fields& f);
};

/// The players who keep together, as one of them sees it.
struct Squad {
  Seat leader = 0;                ///< The lowest-numbered player heard or seen lately, which may be itself.
  std::optional<Vec3> objective;  ///< Where the leader wants the squad.
  float next_talk = 0;

  void fields(Fields& f);
};

struct Memory {
  ai::InfluenceMap threat;    ///< Where enemies may be.
  ai::InfluenceMap searched;  ///< Where it has lately been.
  Squad squad;
  Reflexes reflexes;
  Knowledge knowledge;
  std::optional<Vec3> post;  ///< Its own place at the objective.
  int turns_at_post = 0;
  int turns_of_din = 0;             ///< For which far noises have not let up.
  std::optional<Vec3> goal;         ///< Of its last move.
  std::optional<Vec3> firing_spot;  ///< Which it left in order to hide.
  std::optional<Seat> attacked;     ///< Whom it attacked last turn, if vanishing would mean a hit.

  void fields(Fields& f);
};

/// One turn's view of things.
struct Turn {
  Player& me;
  const Parameters& parameters;
  Memory& memory;
  std::vector<SeenPlayer> enemies;  ///< In sight and noticed, nearest first.

  bool leads() const { return memory.squad.leader == me.id(); }
  int number() const { return static_cast<int>(me.time() / turn_seconds); }
  /// Keeps the present way if it leads within `tolerance` of the point, which saves a path search.
  void head_for(Vec3 point, Pace pace, float tolerance = 0);
  /// Faces a way at once, and stops or else crouches.
  void watch(float direction);
};

// talk.cpp

/// Returns the messages that it believes, and takes its leader's orders from them.
std::vector<Message> listen(Turn& turn);
void choose_leader(Turn& turn);
void speak(Turn& turn);

// ground.cpp

void update_maps(Turn& turn);
/// Where a leader takes the squad next.
Vec3 choose_objective(const Turn& turn);
/// Its own place at the objective.
Vec3 choose_post(const Turn& turn, Vec3 objective);
/// Where to look next from there.
float choose_outlook(const Turn& turn);
void show_plans(const Turn& turn);

// combat.cpp

/// Aims at and attacks the enemies in sight, of which there must be one. It moves too, unless it already has.
void fight(Turn& turn);
/// Waits for an enemy that it knows of but cannot see. False if there is none, or a noise is more pressing.
bool lie_in_wait(Turn& turn);

}  // namespace holmgang::paintbol::tactician

namespace holmgang::paintbol {

/// Moves as a squad from one good post to the next, and lets the enemy walk into its sights. It fires first,
/// and is out of sight before the enemy's aim has steadied.
struct TacticianBot {
  tactician::Parameters parameters;
  tactician::Memory memory;

  void act(Player& me);
};

}  // namespace holmgang::paintbol
