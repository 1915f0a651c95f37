#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace holmgang::ai {

enum class Outcome : std::uint8_t { success, failure, running };

/// A reactive behaviour tree: every tick starts at the root, so a higher priority interrupts at once. It
/// holds no memory, so build it once and share it; what must last belongs in the context.
template <class Context>
class BehaviourTree {
 public:
  Outcome tick(Context& context) const { return tick_(context); }

  static BehaviourTree task(std::function<Outcome(Context&)> work) { return BehaviourTree(std::move(work)); }

  /// Succeeds if `test` returns true, else fails. An order that may be refused fits here too.
  static BehaviourTree check(std::function<bool(Context&)> test) {
    return task([test = std::move(test)](Context& context) {
      return test(context) ? Outcome::success : Outcome::failure;
    });
  }
  /// Always succeeds.
  static BehaviourTree action(std::function<void(Context&)> work) {
    return task([work = std::move(work)](Context& context) {
      work(context);
      return Outcome::success;
    });
  }

  /// Ticks its children in order for as long as they succeed.
  static BehaviourTree sequence(std::vector<BehaviourTree> children) {
    return until_other_than(Outcome::success, std::move(children));
  }
  /// Ticks its children in order for as long as they fail.
  static BehaviourTree selector(std::vector<BehaviourTree> children) {
    return until_other_than(Outcome::failure, std::move(children));
  }
  /// Ticks all its children. Fails if any failed; otherwise is running if any is.
  static BehaviourTree parallel(std::vector<BehaviourTree> children) {
    return task([children = std::move(children)](Context& context) {
      Outcome whole = Outcome::success;
      for (const BehaviourTree& child : children) {
        const Outcome outcome = child.tick(context);
        if (whole != Outcome::failure && outcome != Outcome::success) whole = outcome;
      }
      return whole;
    });
  }

  /// Swaps success and failure.
  static BehaviourTree invert(BehaviourTree child) {
    return task([child = std::move(child)](Context& context) {
      const Outcome outcome = child.tick(context);
      if (outcome == Outcome::running) return outcome;
      return outcome == Outcome::success ? Outcome::failure : Outcome::success;
    });
  }

 private:
  explicit BehaviourTree(std::function<Outcome(Context&)> work) : tick_(std::move(work)) {}

  static BehaviourTree until_other_than(Outcome carry_on, std::vector<BehaviourTree> children) {
    return task([carry_on, children = std::move(children)](Context& context) {
      for (const BehaviourTree& child : children) {
        if (const Outcome outcome = child.tick(context); outcome != carry_on) return outcome;
      }
      return carry_on;
    });
  }

  std::function<Outcome(Context&)> tick_;
};

}  // namespace holmgang::ai
