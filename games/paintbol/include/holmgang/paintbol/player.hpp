#pragma once

#include <optional>
#include <span>
#include <vector>

#include "holmgang/engine/player.hpp"
#include "holmgang/paintbol/actions.hpp"
#include "holmgang/paintbol/queries.hpp"

namespace holmgang::paintbol {

struct Api {
  static constexpr const char* name = "paintbol";
  using Rules = paintbol::Rules;
  using Briefing = paintbol::Briefing;
  using Observation = paintbol::Observation;
  using Action = paintbol::Action;
  using Query = paintbol::Query;
  using Answer = paintbol::Answer;

  static Verdict check(const Rules& rules, const Briefing& briefing, const Observation& observation,
                       std::span<const Action> earlier, const Action& action);
};

/// One PaintBol player, as its agent sees and commands it. References are valid for this turn only.
///
///   void act(Player& me) {
///     if (auto enemy = me.nearest_enemy()) {
///       me.aim(*enemy, BodyPart::head);
///       if (me.cooldown() == 0) me.shoot();
///     }
///   }
class Player : public BasicPlayer<Api> {
 public:
  using BasicPlayer::BasicPlayer;

  // What I know.

  Seat id() const { return briefing().seat; }
  Team team() const { return briefing().team; }
  Vec2 map_size() const { return briefing().map_size; }
  float time() const { return observation().time; }
  Vec3 position() const { return observation().me.position; }
  Vec3 eyes() const { return raised(position(), height_of(BodyPart::head, stance())); }
  float facing() const { return observation().me.facing; }
  Status status() const { return observation().me.status; }
  /// Every order is refused while this is false.
  bool playing() const { return status() == Status::playing; }
  Stance stance() const { return observation().me.stance; }
  bool moving() const { return observation().me.moving; }
  const std::optional<Aiming>& aiming() const { return observation().me.aiming; }
  int lives() const { return observation().me.lives; }
  int grenades() const { return observation().me.grenades; }
  float cooldown() const { return observation().me.cooldown; }
  float distance_to(Vec3 point) const { return ground_distance(position(), point); }
  float bearing_to(Vec3 point) const { return bearing(position(), point); }

  // The team modes.

  const std::vector<Site>& sites() const { return briefing().sites; }
  const std::vector<Site>& bases() const { return briefing().bases; }
  bool captain() const { return observation().me.captain; }
  /// The ids of the sites that score now. Only a captain in `orders` is told.
  const std::vector<int>& targets() const { return observation().me.targets; }
  bool carries_flag() const { return observation().me.carries_flag; }
  bool can_deny() const { return observation().me.can_deny; }
  bool concealed() const { return observation().me.concealed; }
  bool shielded() const { return observation().me.shielded; }

  // What I sense.

  const std::vector<SeenPlayer>& seen_players() const { return observation().players; }
  /// Nearest first.
  std::vector<SeenPlayer> seen_enemies() const;
  std::vector<SeenPlayer> seen_allies() const;
  std::optional<SeenPlayer> nearest_enemy() const;
  /// Casts a few hundred rays, the first time that it is read in a turn.
  const std::vector<SeenObject>& seen_objects() const { return observation(Sensors::all).objects; }
  const std::vector<SeenGrenade>& seen_grenades() const { return observation().grenades; }
  const std::vector<SiteState>& seen_sites() const { return observation().sites; }
  const std::vector<SeenFlag>& seen_flags() const { return observation().flags; }
  const std::vector<Noise>& noises() const { return observation().noises; }
  const std::vector<Message>& messages() const { return observation().messages; }

  // What I can ask. The answer is none when the rules withhold it; `ask` gives the reason.

  std::optional<Ground> ground_at(Vec3 point) const;
  std::optional<Route> path_to(Vec3 point) const;
  std::optional<Line> line(Vec3 from, Vec3 to) const;
  std::optional<HitChance> hit_chance(const SeenPlayer& enemy, BodyPart part = BodyPart::chest) const;
  /// What a spot is worth against enemies at `threats`, or else all round. None where nobody can stand.
  std::optional<Survey> survey(Vec3 point, std::vector<Vec2> threats = {}) const;
  /// A spot within `reach` that the ground or an object in sight hides from an enemy who stands at `threat`.
  std::optional<HidingPlace> hiding_place(Vec3 threat, float reach = 3,
                                          Stance stance = Stance::standing) const;

  // What I can do. In one turn: a move or stance, an aim, an attack and a message.

  Verdict move_to(Vec3 point, Pace mode = Pace::walk) { return order(MoveTo{point.x, point.z, mode}); }
  Verdict stop() { return order(Stop{}); }
  Verdict crouch() { return order(Crouch{}); }
  Verdict stand() { return order(Stand{}); }

  Verdict look(float direction) { return order(Look{direction}); }
  Verdict aim(const SeenPlayer& enemy, BodyPart part = BodyPart::chest) { return order(Aim{enemy.id, part}); }
  Verdict stop_aiming() { return order(StopAiming{}); }

  /// `error` is a handicap: degrees of deviation on top of the game's own.
  Verdict shoot(float error = 0) { return order(Shoot{error}); }
  Verdict melee() { return order(Melee{}); }
  Verdict throw_grenade(float direction, float angle, float force) {
    return order(ThrowGrenade{direction, angle, force});
  }
  /// Works out a low throw that lands on `point` if nothing stops it. Out of reach, it throws as far as it
  /// can.
  Verdict throw_grenade_at(Vec3 point);
  /// Makes it the captain, if its team has none in play.
  Verdict take_command() { return order(TakeCommand{}); }
  /// For a captain, once in a round: the site scores for nobody until the round ends.
  Verdict deny(int site) { return order(Deny{site}); }

  Verdict communicate(float range, std::vector<Item> information, std::vector<int> symbols = {}) {
    return order(Communicate{range, std::move(information), std::move(symbols)});
  }
};

/// The throw from `eyes`, at that angle in degrees, that lands on `point` if nothing stops it.
std::optional<ThrowGrenade> throw_at_angle(const Rules& rules, Vec3 eyes, Vec3 point, float angle);

}  // namespace holmgang::paintbol
