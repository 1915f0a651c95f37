#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "rules/game.hpp"

namespace holmgang::steal_tower::test {

inline constexpr float one_tick = 0.05F;
inline constexpr float one_turn = 0.2F;

/// The defaults, with a tower of that many logs.
Rules rules_with_goal(int logs = 12);

/// Flat ground, 100 m along x and 40 m along z.
SharedMap open_ground();
/// The same with a wall at x = 30, from z = 0 to 30.
SharedMap walled_ground();
/// Over that wall, towards greater x.
inline constexpr Link over_the_wall{{27, 10}, {33, 10}};

/// A field laid out by hand. Each builder starts at its home.
struct Plan {
  std::vector<Vec2> homes{{10, 20}, {90, 20}};
  std::vector<Vec2> logs, boosters;
  std::vector<Link> trampolines;
  std::vector<Class> classes;  ///< Seats beyond these are builders.
  Rules rules = rules_with_goal();
  SharedMap map = open_ground();
  Seed seed = 1;
};

/// A match on a Plan. It stops at its ending.
class Scene {
 public:
  explicit Scene(const Plan& plan = {});
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  Player me(Seat seat);
  SeenBuilder seen(Seat seat) { return me(seat).self(); }
  Vec2 home(Seat seat) { return on_ground(me(seat).home().position); }
  float time() const { return seconds_in(state_.tick); }
  const steal_tower::Setup& setup() const { return setup_; }
  const State& state() const { return state_; }
  /// Changes to it bypass the rules.
  Builder& builder(Seat seat) { return state_.builders[seat]; }

  /// The bot acts at every turn from now on, and finishes if it can.
  template <class Bot>
  void hand_to(Seat seat, Bot bot) {
    control(seat, [this, bot](Player& player) mutable {
      if (!state_.ending) {
        bot.act(player);
      } else if constexpr (requires { bot.finish(player); }) {
        bot.finish(player);
      }
    });
  }

  void run(float seconds);
  /// Whether the condition came true within that time. It is checked after each tick.
  bool run_until(float seconds, const std::function<bool()>& condition);
  /// Whether the seat's bot reported that state within that time.
  bool run_until_report(float seconds, Seat seat, const std::string& state);

  // The history.

  template <class Kind>
  std::vector<Kind> events() const {
    std::vector<Kind> found;
    for (const Event& event : events_) {
      if (const auto* wanted = std::get_if<Kind>(&event)) found.push_back(*wanted);
    }
    return found;
  }
  /// Where the seat has picked things up.
  std::vector<Vec2> pick_ups(Seat seat) const;
  /// What its bot reports now.
  const std::string& report(Seat seat) const;
  /// All that it has reported, without repeats in a row.
  const std::vector<std::string>& reports(Seat seat) const;

 private:
  using Script = std::function<void(Player&)>;
  struct Seated;

  void control(Seat seat, Script script);
  void let_bots_act();
  void step();

  steal_tower::Setup setup_;
  State state_;
  Orders<Action> pending_;
  Events events_;
  std::vector<std::unique_ptr<Seated>> seats_;
};

}  // namespace holmgang::steal_tower::test
