#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/random.hpp"
#include "holmgang/detail/seat_link.hpp"
#include "holmgang/engine/drawing.hpp"

// An agent is any copyable struct with `void act(SomeGame::Player& me)`. It may have two members with field
// lists: `parameters`, which users set by name, and `memory`, which is saved with the match. If it has
// `void finish(SomeGame::Player& me)`, that is called once when the match has ended.
//
// The side of a game that agents meet. A game describes it in an Api struct:
//
//   name                              the game's id
//   Rules, Briefing, Observation      what a seat knows always, at the start, and each turn
//   Action, Query, Answer             variants of tagged structs
//   check(rules, briefing, observation, earlier orders of this tick, action) -> Verdict
//
// `check` sees only what the seat knows, so a refusal can reveal nothing.
namespace holmgang {

/// What an agent is handed each turn. A game derives its Player from this and adds its own words.
template <class GameApi>
class BasicPlayer {
 public:
  using Api = GameApi;

  /// Internal.
  BasicPlayer(detail::SeatLink<Api>& link, detail::AgentSlot& slot) : link_(link), slot_(slot) {}

  const typename Api::Rules& rules() const { return link_.rules(); }
  const typename Api::Briefing& briefing() const { return link_.briefing(); }
  const typename Api::Observation& observation(Sensors sensors = Sensors::cheap) const {
    return link_.observe(sensors);
  }
  typename Api::Answer ask(const typename Api::Query& query) const { return link_.ask(query); }

  /// What `order` would say, without giving the order.
  Verdict can(const typename Api::Action& action) const { return link_.check(action); }
  /// A refused order does nothing, and counts among the seat's invalid actions.
  Verdict order(const typename Api::Action& action) {
    Verdict verdict = link_.submit(action);
    if (!verdict) slot_.refuse(ref_to(action), verdict.reason());
    return verdict;
  }

  /// This seat's own stream. An agent that draws only from it plays the same match from the same seed.
  Random& random() { return slot_.random; }
  /// Names what the agent is doing, for replays. It stands until the next report.
  void report(std::string_view state) { slot_.report(state); }
  /// For replays: `me.draw(DrawLine{me.position(), goal, Ink::green})`.
  void draw(Drawing drawing) { slot_.draw(std::move(drawing)); }

 private:
  detail::SeatLink<Api>& link_;
  detail::AgentSlot& slot_;
};

}  // namespace holmgang
