#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "holmgang/core/settings.hpp"
#include "holmgang/engine/encoding.hpp"
#include "holmgang/engine/game.hpp"

namespace holmgang {
namespace detail {

template <class G>
auto scenery_of() {
  if constexpr (requires { typename G::Scenery; })
    return typename G::Scenery{};
  else
    return Nothing{};
}

template <class G>
auto encoder_options_of() {
  if constexpr (requires { typename G::EncoderOptions; })
    return typename G::EncoderOptions{};
  else
    return Nothing{};
}

}  // namespace detail

/// A function with exactly this signature, or none.
template <class Signature>
class Hook {
 public:
  constexpr Hook() = default;
  constexpr Hook(Signature* function) : function_(function), given_(true) {}

  constexpr explicit operator bool() const { return given_; }
  auto operator()(auto&&... arguments) const { return function_(arguments...); }

 private:
  Signature* function_ = nullptr;
  bool given_ = false;  // Under GCC's sanitizers, a test of the pointer is no constant.
};

/// The optional parts of a game. It lists those that it has, in this order, so that the compiler checks
/// their names and their signatures:
///
///   static constexpr GameHooks<MyGame> hooks() { return {.title = "My Game", .report = report}; }
template <class G>
struct GameHooks {
  using State = typename G::State;
  using Rules = typename G::Rules;
  using Event = typename G::Event;
  /// The game's own types of these names, which have field lists, or else Nothing.
  using Scenery = decltype(detail::scenery_of<G>());
  using EncoderOptions = decltype(detail::encoder_options_of<G>());

  /// For people to read. By default, its name in capitalised words.
  const char* title = "";
  /// The agent to play against when none is named. By default, the first that is added.
  const char* default_opponent = "";
  /// Whether people who play see the states that agents report.
  bool shows_agent_states = false;
  /// Numbers that its Python and its view need. `holmgang types` writes `{"reach", 2}` as `REACH = 2`.
  Value::Object (*constants)() = nullptr;

  /// Rules that follow from others, such as a level's. The user's settings win.
  Hook<Settings(const Rules&)> presets;
  /// Settings for the game's default generator. The user's settings win.
  Hook<Settings(const Layout&)> map_presets;
  /// The actions that undo lasting orders, for a seat whose agent has crashed.
  Hook<std::vector<typename G::Action>()> standstill;
  /// Whether a state from a file is safe to play on: its lists and indices fit.
  Hook<bool(const State&, const Setup<G>&)> can_resume;

  /// Adds the costly sensors to what `observe` wrote.
  Hook<void(const State&, const Setup<G>&, Seat, typename G::Observation&)> observe_costly;
  /// Whether a person in that seat is shown the event. By default, never.
  Hook<bool(const State&, const Setup<G>&, Seat, const Event&)> senses;
  /// Whether players must discover the map's objects, and then the indices of those that a seat sees.
  Hook<bool(const Setup<G>&)> hides_objects;
  Hook<void(const State&, const Setup<G>&, Seat, std::vector<int>&)> objects_in_sight;
  /// What to draw that never changes and is not in the map.
  Hook<Scenery(const Setup<G>&)> scenery;

  /// Its rows of numbers for learning; see encoding.hpp.
  Hook<std::unique_ptr<EncoderFor<G>>(const Rules&, const Layout&, const EncoderOptions&)> encoder;
  /// The charts and heat maps of its tournaments, and what the heat maps count on this tick.
  Hook<ReportPlan()> report;
  Hook<void(const State&, const Setup<G>&, const std::vector<Event>&, std::vector<Spot>&)> spots;
};

namespace detail {

template <class G>
constexpr GameHooks<G> hooks_of() {
  if constexpr (requires { &G::hooks; })
    return G::hooks();
  else
    return {};
}

/// Stops the build if a game has a member with a hook's name, but does not list it.
template <class G>
void check_hooks() {
  [[maybe_unused]] constexpr GameHooks<G> hooks = hooks_of<G>();
#define HOLMGANG_CHECK(hook, is_listed)                   \
  if constexpr (requires { &G::hook; })                   \
  static_assert(is_listed, "add ." #hook " = " #hook      \
                           " to the game's hooks(); see " \
                           "holmgang/engine/hooks.hpp")
#define HOLMGANG_CHECK_FUNCTION(hook) HOLMGANG_CHECK(hook, static_cast<bool>(hooks.hook))
  HOLMGANG_CHECK(default_opponent, *hooks.default_opponent != '\0');
  HOLMGANG_CHECK(shows_agent_states, hooks.shows_agent_states == G::shows_agent_states);
  HOLMGANG_CHECK_FUNCTION(constants);
  HOLMGANG_CHECK_FUNCTION(presets);
  HOLMGANG_CHECK_FUNCTION(map_presets);
  HOLMGANG_CHECK_FUNCTION(standstill);
  HOLMGANG_CHECK_FUNCTION(can_resume);
  HOLMGANG_CHECK_FUNCTION(observe_costly);
  HOLMGANG_CHECK_FUNCTION(senses);
  HOLMGANG_CHECK_FUNCTION(hides_objects);
  HOLMGANG_CHECK_FUNCTION(objects_in_sight);
  HOLMGANG_CHECK_FUNCTION(scenery);
  HOLMGANG_CHECK_FUNCTION(encoder);
  HOLMGANG_CHECK_FUNCTION(report);
  HOLMGANG_CHECK_FUNCTION(spots);
#undef HOLMGANG_CHECK_FUNCTION
#undef HOLMGANG_CHECK
  static_assert(!hooks.hides_objects == !hooks.objects_in_sight,
                "hides_objects and objects_in_sight come together");
}

}  // namespace detail
}  // namespace holmgang
