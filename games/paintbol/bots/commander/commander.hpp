#pragma once

#include <cmath>
#include <span>

#include "bots/common.hpp"

// Each turn a commander takes stock, and its mode's plan gives it a duty. Danger comes before the duty.
namespace holmgang::paintbol::commander {

inline constexpr float seconds_per_turn = static_cast<float>(ticks_per_turn) / ticks_per_second;
inline constexpr float long_ago = -1000;
/// Between reports to the team, in seconds.
inline constexpr float report_pause = 2;

/// With an ability off, it falls back on the best play found without that.
struct Parameters : Handicap {
  bool talk = true;
  bool lie = true;
  bool succession = true;
  bool teamwork = true;
  bool terrain = true;

  void fields(Fields& f);
};

/// The last that it saw or was told of a player.
struct Contact {
  SeenPlayer player;
  float time = long_ago;
  float still_for = 0;
  float shelled = long_ago;  ///< When it last threw at this enemy.
  std::optional<int> site;   ///< Where an ally is bound.
  float bound_since = long_ago;

  void fields(Fields& f);
};

struct KnownSite {
  std::optional<Team> owner;
  int worth = 1;
  float time = long_ago;
  float shelled = long_ago;
  float left = long_ago;  ///< When it last gave up on the site.
  bool denied = false;

  void fields(Fields& f);
};

struct Mark {
  Vec3 position{};
  float time = long_ago;

  void fields(Fields& f);
};

/// What is forgotten when the player is hit.
struct Life {
  float start = 0;
  std::optional<Vec3> goal;         ///< Of its last move.
  std::optional<Vec3> unseen_spot;  ///< Where it last stood with no enemy in sight.
  float unseen_facing = 0;
  std::optional<Vec3> firing_spot;  ///< Which it left in order to hide.
  std::optional<Seat> attacked;     ///< Last turn, if vanishing would mean a hit.
  std::optional<Vec3> roaming_to;
  std::optional<Vec3> post;  ///< Its place in the site that it is bound for.
  Mark noise;
  std::vector<Mark> grenades;  ///< Where they lie, and when they will have burst.
  float thrown = long_ago;
  float waiting_since = 0;
  int turns_heeding = 0;
  bool pushing = false;  ///< Whether its wave has gone in for the flag.
  Reflexes reflexes;

  void fields(Fields& f);
};

/// What is forgotten when the sites that score are drawn anew.
struct Round {
  int number = -1;
  bool ordered = false;        ///< Whether it has heard or given this round's orders.
  bool commands = false;       ///< Whether it has given them.
  std::vector<float> odds;     ///< Of each pair of sites, that it is the enemy's.
  std::vector<int> overheard;  ///< Those pairs.
  std::vector<int> confirmed;  ///< Sites that the enemy was seen to hold.
  std::vector<int> decoy;
  std::optional<int> raid;

  void fields(Fields& f);
};

struct Memory {
  std::vector<Contact> players;  ///< By seat.
  std::vector<KnownSite> sites;
  /// Between two sites: the way's length over the distance, or 0 until it is known.
  std::vector<float> detours;
  std::vector<Mark> flags;  ///< By team: where it was seen lying off its stand.
  std::optional<Life> life;
  Round round;
  std::optional<int> site;        ///< Where it is bound.
  std::optional<Seat> captain;    ///< Who last gave orders.
  float vacant_since = long_ago;  ///< When it learnt that the captain is out.
  float ordered_until = 0;        ///< Till when a person's order for that stands, outside the mode orders.
  float last_report = long_ago, last_contact = 0;
  int trust = 0;  ///< In what it overhears. It falls when the banners belie that.

  void fields(Fields& f);
};

struct Duty {
  const char* name = "";
  Vec3 place{};
  Pace pace = Pace::run;
  bool presses = false;       ///< Whether it goes on past noises, and past enemies that it cannot see.
  std::optional<int> shells;  ///< A site to throw at on the way.
};

/// One turn's view of things.
struct Turn {
  Player& me;
  const Parameters& parameters;
  Memory& memory;
  Life& life;
  float now = 0;
  Vec3 here{};
  std::vector<SeenPlayer> enemies;  ///< In sight, noticed and open to a hit; nearest first.
  std::vector<Item> words;          ///< To say at the end of the turn.
  float voice = 0;                  ///< How far they must carry.
  bool speaks = false;

  bool talks() const { return parameters.talk && me.rules().talk && !me.briefing().options.mute; }
  int team_size() const { return me.rules().size_of(me.team()); }
  Seat first_ally() const { return me.rules().first_seat_of(me.team()); }
  int rank() const { return me.id() - first_ally(); }
  Team foe() const { return other_than(me.team()); }
  std::span<Contact> team(Team which) const {
    return std::span(memory.players).subspan(me.rules().first_seat_of(which), me.rules().size_of(which));
  }
  float distance(Vec3 point) const { return ground_distance(here, point); }
  /// Seconds at a run, as the crow flies.
  float time_to(Vec3 point) const { return distance(point) / me.rules().run_speed; }
  float into_round() const { return std::fmod(now, me.rules().round_time); }
  Vec3 base() const { return me.bases()[static_cast<int>(me.team())].position; }
  bool is_denied(int site) const {
    return memory.sites[site].denied && now - memory.sites[site].time <= into_round();
  }
  bool ally_near(Vec3 point, float radius) const;

  /// Keeps the present way if it leads within `tolerance` of the point, which saves a path search.
  void head_for(Vec3 point, Pace pace, float tolerance = 0);
  /// Faces a way at once, and stops or else crouches.
  void watch(float direction);
  void say(float range, std::span<const Item> items);
};

// senses.cpp

void take_stock(Turn& turn);
/// Under the rule `voices` that is certain. Otherwise it goes by where the speaker claims to stand.
std::optional<Team> team_of_speaker(const Player& me, const Message& message);

// combat.cpp

/// Each is true if it has taken the turn's move.
bool deal_with_hidden_enemy(Turn& turn);
bool heed_noise(Turn& turn);
/// There must be an enemy in sight. It moves too, unless it already has.
void fight(Turn& turn);

// grenades.cpp

/// How far it throws, with a margin.
float throwing_range(const Rules& rules);
/// False if no throw gets there, or it would endanger the team.
bool lob(Turn& turn, Vec3 target);
/// Throws at an enemy who keeps still.
void flush(Turn& turn, Contact& enemy);
/// Throws at a site's rim, where its holders stand. False if it must first turn that way.
bool shell(Turn& turn, int site);
/// True if it has taken the turn's move.
bool dodge_grenade(Turn& turn);

// ground.cpp

/// Its place in a site: beside an object, where it is concealed. One who only passes takes the near side.
Vec3 post_at(Turn& turn, const Site& site, bool stays);
/// A spot within a throw of the enemy, on a way that the ground hides from it.
std::optional<Vec3> flank_of(const Turn& turn, const Contact& enemy);
/// Seconds at a run, round lakes and cliffs.
float time_to_site(Turn& turn, int site);
/// Holds the site. On the way it throws at it, if the enemy is likely to be there.
Duty hold(Turn& turn, const char* name, int site, bool is_defended, bool stays = true);

// talk.cpp

/// Far enough to reach the allies, where it expects them.
float voice_for_team(const Turn& turn);
/// Every few seconds: the banners and flags that it knows of, and perhaps itself.
void report_to_team(Turn& turn, bool with_own_position);

// One file for each mode.

Duty plan_deathmatch(Turn& turn);
Duty plan_zones(Turn& turn);
Duty plan_flag(Turn& turn);
Duty plan_orders(Turn& turn);

// command.cpp

/// Hears orders and gives them, true or false.
void keep_chain_of_command(Turn& turn);
/// True if it has taken the turn's move, to try for a command that seems vacant.
bool tries_to_take_command(Turn& turn);

// eavesdropping.cpp

void start_round(Turn& turn);
/// Weighs what it has overheard and seen of the enemy's sites, and passes news on.
void eavesdrop(Turn& turn);
/// That the site scores for the enemy.
float chance_of_enemy_target(const Round& round, int site);

}  // namespace holmgang::paintbol::commander

namespace holmgang::paintbol {

struct CommanderBot {
  commander::Parameters parameters;
  commander::Memory memory;

  void act(Player& me);
};

}  // namespace holmgang::paintbol
