#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "holmgang/core/fields.hpp"

namespace holmgang::ai {

/// Where one agent is in a StateMachine. Keep it in the agent's memory.
template <class State>
struct MachineMemory {
  State state{};
  int updates = 0;  ///< Finished in this state.

  void fields(Fields& f) {
    f("state", state);
    f("updates", updates);
  }
};

/// States and transitions over an enum with `names_of`. It holds no memory, so build it once and share it.
template <class State, class Context>
class StateMachine {
 public:
  using Behaviour = std::function<void(Context&)>;
  using Condition = std::function<bool(Context&)>;

  /// Runs `behaviour` on every update in this state.
  StateMachine& during(State state, Behaviour behaviour) {
    states_.at(index(state)).during = std::move(behaviour);
    return *this;
  }
  /// Runs `behaviour` first on each visit to this state.
  StateMachine& on_entering(State state, Behaviour behaviour) {
    states_.at(index(state)).entering = std::move(behaviour);
    return *this;
  }
  /// Transitions are tried in the order in which they were added.
  StateMachine& transition(std::initializer_list<State> from, State to, const Condition& when) {
    for (const State state : from) states_.at(index(state)).exits.push_back({to, when});
    return *this;
  }
  /// From every state but `to` itself.
  StateMachine& transition_from_any(State to, const Condition& when) {
    for (std::size_t from = 0; from < states_.size(); ++from) {
      if (from != index(to)) states_[from].exits.push_back({to, when});
    }
    return *this;
  }

  /// Takes the first transition whose condition holds, if any, then runs the present state.
  void update(MachineMemory<State>& memory, Context& context) const {
    const std::vector<Exit>& exits = states_.at(index(memory.state)).exits;
    const auto taken = std::ranges::find_if(exits, [&](const Exit& exit) { return exit.when(context); });
    if (taken != exits.end()) memory = {taken->to, 0};
    const Node& node = states_.at(index(memory.state));
    if (memory.updates == 0 && node.entering) node.entering(context);
    if (node.during) node.during(context);
    ++memory.updates;
  }

 private:
  struct Exit {
    State to;
    Condition when;
  };
  struct Node {
    Behaviour entering, during;
    std::vector<Exit> exits;
  };

  static std::size_t index(State state) { return static_cast<std::size_t>(state); }

  std::vector<Node> states_ = std::vector<Node>(names_of(State{}).size());
};

}  // namespace holmgang::ai
