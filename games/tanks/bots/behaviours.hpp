#pragma once

#include "bots/common.hpp"

// What an enemy does in each of its states. Which state it is in is for its owner to say: the enemies follow
// a table of transitions, and `learner` what it has learnt.
//
//   const Situation situation = memory.crew.look(me, parameters);
//   if (situation.foe == nullptr) ...
//   memory.crew.perform(me, parameters, situation, choose(situation));
namespace holmgang::tanks {

enum class EnemyState : std::uint8_t { stay, chase, attack, retreat, find, bezier };
constexpr auto names_of(EnemyState /*unused*/) {
  return std::array{"Stay", "Chase", "Attack", "Retreat", "Find", "Bezier"};
}

/// What a state is chosen from. Valid for this turn only.
struct Situation {
  const SeenTank* foe = nullptr;  ///< The nearest. Null if none is alive, or this tank is not.
  float distance = HUGE_VALF;
  Line line{};            ///< To the foe. Neither clear nor drivable beyond a shell's range.
  bool new_tank = false;  ///< This is the tank's first turn.
};

/// Carries out the states. Keep it in the agent's memory.
class Crew {
 public:
  /// Call it once every turn, first. It forgets all that it knew of the seat's last tank.
  Situation look(Player& me, const Handicap& handicap);
  /// Gives this turn's orders and reports the state. Any state may follow any other, and no order is refused:
  /// Bezier without a missile waits, and so does every state without a foe.
  void perform(Player& me, const Handicap& handicap, const Situation& situation, EnemyState state);

  void fields(Fields& f) {
    f("life", life_);
    f("posted", posted_);
    f("gunner", gunner_);
    f("driver", driver_);
  }

 private:
  /// Whether it has given this turn's order, because the tank is still on its way out.
  bool drives_to_post(Player& me);

  int life_ = -1;
  bool posted_ = false;
  Gunner gunner_;
  Driver driver_;
};

}  // namespace holmgang::tanks
