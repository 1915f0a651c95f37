#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/random.hpp"
#include "holmgang/engine/drawing.hpp"
#include "holmgang/engine/seat.hpp"

namespace holmgang {
class SeatJournal;  ///< Internal.
}

// What stands behind a Player.
namespace holmgang::detail {

/// What the engine keeps for an agent between turns, and saves with the match.
struct AgentSlot {
  Random random;
  std::string state;
  bool dormant = false;  ///< The seat has left play since it named its state.
  int invalid_actions = 0;
  int timeouts = 0;
  bool crashed = false;
  std::string error;              ///< Why it crashed, or else why its first invalid action was refused.
  std::vector<Drawing> drawings;  ///< For the coming tick.
  int drawn = 0;
  SeatJournal* journal = nullptr;  ///< The match's, if it keeps one. It is not saved.

  /// Counts an invalid action.
  void refuse(ConstRef order, const std::string& reason);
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

}  // namespace holmgang::detail
