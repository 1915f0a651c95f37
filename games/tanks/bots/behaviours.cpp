#include "bots/behaviours.hpp"

namespace holmgang::tanks {
namespace {

/// A tank that would hunt gives up its post for a foe this near.
constexpr float worth_leaving_post = 50;

/// With some flight to spare for the curve.
bool in_missile_reach(const Player& me, float distance) {
  return distance < 0.75F * me.rules().missile_speed * me.rules().missile_life;
}

}  // namespace

Situation Crew::look(Player& me, const Handicap& handicap) {
  Situation situation;
  if (!me.self().alive) return situation;
  if (life_ != me.self().life) {
    *this = {};
    life_ = me.self().life;
    situation.new_tank = true;
  }
  situation.foe = me.nearest_foe();
  if (situation.foe == nullptr) return situation;
  situation.distance = me.distance_to(*situation.foe);
  if (situation.distance < me.rules().shell_range()) situation.line = me.line_to(situation.foe->position);
  gunner_.watch(me, handicap, *situation.foe, situation.line.clear);
  return situation;
}

void Crew::perform(Player& me, const Handicap& handicap, const Situation& situation, EnemyState state) {
  using enum EnemyState;
  me.report(name_of(state));
  if (!me.self().alive) return;
  if (situation.foe == nullptr) {
    driver_.halt(me);
    return;
  }
  const SeenTank& foe = *situation.foe;
  const bool hunts = state == find || state == bezier;
  if (hunts ? situation.distance < worth_leaving_post : state != stay) posted_ = true;
  if (state == bezier && me.can_launch() && in_missile_reach(me, situation.distance)) me.launch(foe.seat);
  if (drives_to_post(me)) return;
  // Once mended it goes back, or two tanks that have fled from each other would never meet again.
  if (state == retreat) posted_ = false;
  switch (state) {
    case stay:
      driver_.halt(me);
      break;
    case chase:
      driver_.charge(me, foe.position, situation.line.drivable);
      break;
    case attack:
      driver_.face(me, gunner_.aim(me, foe));
      gunner_.fire_if_aimed(me, handicap, foe);
      break;
    case retreat:
      driver_.flee(me, foe.position);
      break;
    case find:
      driver_.travel(me, foe.position);
      break;
    case bezier:
      driver_.face(me, bearing(me.position(), foe.position));
      break;
  }
}

bool Crew::drives_to_post(Player& me) {
  // Another tank may stand on the very spot.
  constexpr float near_enough = 3 * tank_radius;
  const Vec3 post = me.observation().post;
  posted_ = posted_ || ground_distance(me.position(), post) < near_enough;
  if (!posted_) driver_.travel(me, post);
  return !posted_;
}

}  // namespace holmgang::tanks
