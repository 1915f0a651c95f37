#pragma once

#include <holmgang/encoding/team_rewards.hpp>
#include <holmgang/engine/hooks.hpp>
#include <holmgang/my_game/player.hpp>
#include <holmgang/world/navmesh.hpp>

namespace holmgang::my_game {

struct Stats {
  int gems = 0;
  float walked = 0;

  void fields(Fields& f) {
    f("gems", gems).help("Gems dug up");
    f("walked", walked).unit("m");
  }
};

struct Body {
  Vec2 position{};
  float facing = 0;
  std::vector<Vec2> route;  ///< The points still to pass.
  Stats stats;

  void fields(Fields& f) {
    f("position", position);
    f("facing", facing);
    f("route", route);
    f("stats", stats);
  }
};

/// All that changes in a match. A member that is missing from `fields` is missing from saves and hashes too.
struct State {
  int tick = 0;
  Random random;
  std::vector<Body> bodies;  ///< By seat.
  std::vector<Vec2> gems;
  std::optional<Ending> ending;

  void fields(Fields& f) {
    f("tick", tick).range(0, 1e6);
    f("random", random);
    f("bodies", bodies);
    f("gems", gems);
    f("ending", ending);
  }
};

struct Found {
  Seat seat = 0;

  void fields(Fields& f) {
    f.tag("type", "found", "A player has dug up a gem");
    f("seat", seat);
  }
};

/// What the browser draws: a figure for each of `players`, and a marker for whatever else has a position.
struct Frame {
  std::vector<Miner> players;
  std::vector<Gem> gems;

  void fields(Fields& f) {
    f("players", players).rounded_to(100);
    f("gems", gems).rounded_to(100);
  }
};

/// The simulation. <holmgang/engine/game.hpp> has the contract of each part.
struct Game : Api {
  static constexpr const char* summary = "Find hidden gems, and dig up the most";
  static constexpr const char* default_map = "field";
  static constexpr int rules_version = 1;

  using Player = my_game::Player;
  using SeatOptions = Nothing;
  using World = NavMesh;
  using State = my_game::State;
  using Event = std::variant<Found>;
  using Frame = my_game::Frame;
  using Stats = my_game::Stats;
  using EncoderOptions = TeamRewards;
  using Setup = holmgang::Setup<Game>;

  static Layout layout(const Rules& rules, int teams);
  static std::shared_ptr<const World> prepare(const Setup& setup);
  static State start(const Setup& setup, Seed seed);
  static void step(State& state, const Setup& setup, const Orders<Action>& orders,
                   std::vector<Event>& events);

  static bool active(const State& /*state*/, Seat /*seat*/) { return true; }
  static const std::optional<Ending>& ending(const State& state) { return state.ending; }
  static double score(const State& state, const Setup& /*setup*/, Seat seat) {
    return state.bodies[seat].stats.gems;
  }
  static Stats stats(const State& state, const Setup& /*setup*/, Seat seat) {
    return state.bodies[seat].stats;
  }

  static Briefing brief(const Setup& setup, Seat seat) { return {seat, setup.map->terrain().size()}; }
  static void observe(const State& state, const Setup& setup, Seat seat, Observation& seen);
  static Answer answer(const State& state, const Setup& setup, Seat seat, const Query& query);
  static Frame frame(const State& state, const Setup& setup, std::optional<Seat> seat);
  static void resample_hidden(State& state, const Setup& setup, Seat seat, Random& random);

  // The optional parts; <holmgang/engine/hooks.hpp> has them all.

  static Settings map_presets(const Layout& /*layout*/) { return {{"size", "50"}}; }
  static std::vector<Action> standstill() { return {Stop{}}; }
  static bool can_resume(const State& state, const Setup& setup) {
    return std::ssize(state.bodies) == setup.layout.seats() && std::ssize(state.gems) == setup.rules.gems;
  }
  static bool senses(const State& state, const Setup& setup, Seat seat, const Event& event);
  static std::unique_ptr<EncoderFor<Game>> encoder(const Rules& rules, const Layout& layout,
                                                   const EncoderOptions& options);
  static ReportPlan report() { return {.charts = {{"Distance walked", {"walked"}}}}; }

  static constexpr GameHooks<Game> hooks() {
    return {.default_opponent = "greedy",
            .map_presets = map_presets,
            .standstill = standstill,
            .can_resume = can_resume,
            .senses = senses,
            .encoder = encoder,
            .report = report};
  }
};

/// The indices of the gems within `radius` of a point, nearest first.
std::vector<int> gems_near(const State& state, Vec2 point, float radius);

}  // namespace holmgang::my_game
