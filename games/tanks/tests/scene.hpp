#pragma once

#include <functional>
#include <vector>

#include "rules/game.hpp"

namespace holmgang::tanks::test {

/// Flat ground of 120 by 60 m.
SharedMap ground_with(std::vector<Object> objects);
Object wall_between(Vec2 from, Vec2 to, float height = 2.5F);

struct Staging {
  Rules rules;
  SharedMap map = ground_with({});
  Model tank = Model::light;
  Level level = Level::beginner;  ///< Of every enemy seat.
  Seed seed = 1;
};

/// A match without agents, whose state a test may set by hand. It stops at its ending.
class Stage {
 public:
  explicit Stage(const Staging& staging = {});

  Tank& tank(Seat seat) { return state.tanks[seat]; }
  void put(Seat seat, Vec2 place, float facing = 0);
  Observation view(Seat seat) const;
  /// For the coming tick, if the rules accept it.
  Verdict order(Seat seat, const Action& action);

  void step();
  void run(float seconds);
  /// Whether the condition came true within that time. It is checked after each tick.
  bool run_until(float seconds, const std::function<bool()>& condition);
  float time() const { return seconds_in(state.tick); }
  /// With one shell of `seat`, past the rules of flight.
  void destroy(Seat victim, Seat seat = 0);

  template <class Kind>
  std::vector<Kind> events() const {
    std::vector<Kind> found;
    for (const Event& event : history) {
      if (const auto* wanted = std::get_if<Kind>(&event)) found.push_back(*wanted);
    }
    return found;
  }

  tanks::Setup setup;
  State state;
  Events history;

 private:
  Orders<Action> pending_;
};

/// The player at (20, 30), facing one enemy that is `distance` further along x. Nobody mends.
Stage face_off(float distance, Staging staging = {});

}  // namespace holmgang::tanks::test
