#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "holmgang/engine/player.hpp"
#include "holmgang/engine/report.hpp"
#include "holmgang/world/map.hpp"

namespace holmgang {

/// The seats and the pace of a match. It never changes once the match has started.
struct Layout {
  std::vector<std::string> teams;
  std::vector<int> team_of_seat;
  int ticks_per_second = 1;
  int ticks_per_turn = 1;
  bool symmetric = true;  ///< Whether agents can swap teams without changing roles.

  int seats() const { return static_cast<int>(team_of_seat.size()); }
  double seconds(int ticks) const { return static_cast<double>(ticks) / ticks_per_second; }

  void fields(Fields& f) {
    f("teams", teams).at_most(100);
    f("team_of_seat", team_of_seat).at_most(100).range(0, 99);
    f("ticks_per_second", ticks_per_second).range(1, 1000);
    f("ticks_per_turn", ticks_per_turn).range(1, 1000);
    f("symmetric", symmetric);
  }
};

struct Ending {
  std::string reason;
  std::optional<int> winner;  ///< A team, or none for a draw.

  void fields(Fields& f) {
    f("reason", reason);
    f("winner", winner);
  }
};

/// All of a match that never changes. Copies of the match share it.
template <class G>
struct Setup {
  typename G::Rules rules{};
  Layout layout;
  std::vector<typename G::SeatOptions> seats;
  SharedMap map;
  std::shared_ptr<const typename G::World> world;
};

/// The accepted orders of one tick, by seat.
template <class Action>
using Orders = std::vector<std::vector<Action>>;

/// A game is a pure simulation: no I/O, clock, thread or global. Its State is a copyable value that holds its
/// random streams. It derives from the Api of its Player (see player.hpp), and adds these types:
///
///   Player        what agents are handed; derived from BasicPlayer
///   SeatOptions   what a user may choose for each seat, or Nothing
///   World         what it builds from a map; the one type without a field list
///   State, Frame, Stats
///   Event         a variant of structs tagged with the key "type"
///
/// Its optional parts are in hooks.hpp.
template <class G>
concept Game = std::derived_from<G, typename G::Player::Api> && std::copyable<typename G::State> &&
               requires(typename G::State& changing, const typename G::State& state, const Setup<G>& setup,
                        Seat seat, typename G::Observation& observation, const typename G::Query& query,
                        const Orders<typename G::Action>& orders, std::vector<typename G::Event>& events,
                        Random& random) {
                 { G::summary } -> std::convertible_to<std::string>;
                 { G::default_map } -> std::convertible_to<std::string>;
                 // Raised whenever the same actions would give another match.
                 { G::rules_version } -> std::convertible_to<int>;

                 // These three throw InputError for teams, or a map, that the game cannot be played with.
                 { G::layout(setup.rules, int{}) } -> std::same_as<Layout>;
                 { G::prepare(setup) } -> std::same_as<std::shared_ptr<const typename G::World>>;
                 { G::start(setup, Seed{}) } -> std::same_as<typename G::State>;

                 // Advances one tick. All orders were decided from the same state, and must resolve together.
                 G::step(changing, setup, orders, events);

                 // An inactive seat is not asked to act.
                 { G::active(state, seat) } -> std::same_as<bool>;
                 { G::ending(state) } -> std::convertible_to<const std::optional<Ending>&>;
                 { G::score(state, setup, seat) } -> std::same_as<double>;
                 { G::stats(state, setup, seat) } -> std::same_as<typename G::Stats>;

                 { G::brief(setup, seat) } -> std::same_as<typename G::Briefing>;
                 // Overwrites every field of the observation, which is reused.
                 G::observe(state, setup, seat, observation);
                 { G::answer(state, setup, seat, query) } -> std::same_as<typename G::Answer>;
                 // What to draw: everything, or only what one seat knows.
                 { G::frame(state, setup, std::optional<Seat>()) } -> std::same_as<typename G::Frame>;
                 // Draws anew all that the seat cannot know, from `random` and what it does know. So two
                 // states that the seat cannot tell apart become the same.
                 G::resample_hidden(changing, setup, seat, random);
               };

}  // namespace holmgang
