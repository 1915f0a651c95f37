#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/random.hpp"
#include "holmgang/engine/drawing.hpp"

// The side of a game that agents meet. A game describes it in an Api struct:
//
//   name                              the game's id
//   Rules, Briefing, Observation      what a seat knows always, at the start, and each turn
//   Action, Query, Answer             variants of tagged structs
//   check(rules, briefing, observation, earlier orders of this tick, action) -> Verdict
//
// `check` sees only what the seat knows, so a refusal can reveal nothing.
namespace holmgang {

/// Seats count from 0, team by team.
using Seat = int;

/// Whether an order was accepted, and if not, why.
class Verdict {
 public:
  static Verdict accepted() { return {}; }
  static Verdict refused(std::string reason) {
    Verdict verdict;
    verdict.accepted_ = false;
    verdict.reason_ = std::move(reason);
    return verdict;
  }

  explicit operator bool() const { return accepted_; }
  /// Empty if accepted.
  const std::string& reason() const { return reason_; }

 private:
  bool accepted_ = true;
  std::string reason_;
};

/// Costly sensors are computed only for those who ask for them.
enum class Sensors : std::uint8_t { cheap, all };
constexpr auto names_of(Sensors /*unused*/) { return std::array{"cheap", "all"}; }

/// What the engine keeps for an agent between turns, and saves with the match.
struct AgentSlot {
  Random random;
  std::string state;
  int invalid_actions = 0;
  int timeouts = 0;
  bool crashed = false;
  std::string error;              ///< Why it crashed, or else why its first invalid action was refused.
  std::vector<Drawing> drawings;  ///< For the coming tick.
  int drawn = 0;

  void count(const Verdict& verdict) {
    if (!verdict && invalid_actions++ == 0 && !crashed) error = verdict.reason();
  }
  void report(std::string_view name);
  /// Drops a drawing that is not finite or is past the limits.
  void draw(Drawing drawing);
  void fields(Fields& f);
};

/// One seat's line to a match.
template <class Api>
class SeatLink {
 public:
  virtual ~SeatLink() = default;

  virtual const typename Api::Rules& rules() const = 0;
  virtual const typename Api::Briefing& briefing() const = 0;
  /// Valid until the match steps.
  virtual const typename Api::Observation& observe(Sensors sensors) = 0;
  virtual typename Api::Answer ask(const typename Api::Query& query) = 0;
  virtual bool over() const = 0;
  /// The orders accepted for the coming tick.
  virtual std::vector<typename Api::Action>& orders() = 0;

  Verdict check(const typename Api::Action& action) {
    if (over()) return Verdict::refused("the match is over");
    if (auto fault = find_invalid(ref_to(action))) return Verdict::refused(std::move(*fault));
    return Api::check(rules(), briefing(), observe(Sensors::cheap), orders(), action);
  }

  /// The one way in for every action, whoever sends it.
  virtual Verdict submit(typename Api::Action action) {
    Verdict verdict = check(action);
    if (verdict) orders().push_back(std::move(action));
    return verdict;
  }
};

/// What an agent is handed each turn. A game derives its Player from this and adds its own words.
template <class GameApi>
class BasicPlayer {
 public:
  using Api = GameApi;

  BasicPlayer(SeatLink<Api>& link, AgentSlot& slot) : link_(link), slot_(slot) {}

  const typename Api::Rules& rules() const { return link_.rules(); }
  const typename Api::Briefing& briefing() const { return link_.briefing(); }
  const typename Api::Observation& observation(Sensors sensors = Sensors::cheap) const {
    return link_.observe(sensors);
  }
  typename Api::Answer ask(const typename Api::Query& query) const { return link_.ask(query); }

  /// What `order` would say, without giving the order.
  Verdict can(const typename Api::Action& action) const { return link_.check(action); }
  /// A refused order does nothing, and counts among the seat's invalid actions.
  Verdict order(typename Api::Action action) {
    Verdict verdict = link_.submit(std::move(action));
    slot_.count(verdict);
    return verdict;
  }

  /// This seat's own stream. An agent that draws only from it plays the same match from the same seed.
  Random& random() { return slot_.random; }
  /// Names what the agent is doing, for replays. It stands until the next report.
  void report(std::string_view state) { slot_.report(state); }
  /// For replays: `me.draw(DrawLine{me.position(), goal, Ink::green})`.
  void draw(Drawing drawing) { slot_.draw(std::move(drawing)); }

 private:
  SeatLink<Api>& link_;
  AgentSlot& slot_;
};

}  // namespace holmgang
