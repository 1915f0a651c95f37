#pragma once

#include <bitset>

#include "encoding/options.hpp"
#include "holmgang/engine/hooks.hpp"
#include "holmgang/paintbol/player.hpp"
#include "holmgang/world/navmesh.hpp"
#include "holmgang/world/rays.hpp"
#include "rules/log.hpp"
#include "rules/state.hpp"

namespace holmgang::paintbol {

/// No two players' centres come nearer than twice this.
inline constexpr float personal_radius = 0.35F;
/// How far a shot flies, in multiples of `sight_range`.
inline constexpr float shot_range_in_sights = 2;

/// What PaintBol builds from a map, once for each navmesh and mode.
struct World {
  World(const Map& map, Navigation navigation);

  const Terrain& terrain;
  NavMesh navmesh;
  RayCaster rays;
  std::vector<SeenObject> objects;  ///< In the map's order.
  std::vector<bool> walkable;       ///< Terrain::walkable by cell, small enough to stay in the cache.
  std::vector<bool> covered;        ///< By cell: whether its middle is within `cover_reach` of an object.
  Scenery places;                   ///< Of a team mode.
};

struct Stats {
  Tally tally;
  int bonus_lives = 0, bonus_grenades = 0, bonus_accuracy = 0, bonus_variety = 0;
  int lives_taken = 0, lives_left = 0, grenades_left = 0;
  ObjectiveTally objectives;

  void fields(Fields& f);
};

/// PaintBol as the engine sees it. See the concept Game for the contracts.
struct PaintBol : Api {
  static constexpr const char* summary =
      "3D team tactics with sight, hearing, and talk that enemies overhear";
  static constexpr const char* default_map = "island";
  static constexpr int rules_version = 1;

  using Player = paintbol::Player;
  using SeatOptions = paintbol::SeatOptions;
  using World = paintbol::World;
  using State = paintbol::State;
  using Event = paintbol::Event;
  using Frame = paintbol::Frame;
  using Stats = paintbol::Stats;
  using Scenery = paintbol::Scenery;
  using EncoderOptions = paintbol::EncoderOptions;
  using Setup = holmgang::Setup<PaintBol>;

  static Settings presets(const Rules& rules);
  static Layout layout(const Rules& rules, int teams);
  static std::shared_ptr<const World> prepare(const Setup& setup);
  static State start(const Setup& setup, Seed seed);
  static void step(State& state, const Setup& setup, const Orders<Action>& orders, Events& events);
  static bool can_resume(const State& state, const Setup& setup);

  static std::vector<Action> standstill() { return {Stop{}, StopAiming{}}; }
  static bool active(const State& state, Seat seat) { return state.players[seat].status != Status::out; }
  static const std::optional<Ending>& ending(const State& state) { return state.ending; }
  static double score(const State& state, const Setup& setup, Seat seat);
  static Stats stats(const State& state, const Setup& setup, Seat seat);

  static Briefing brief(const Setup& setup, Seat seat);
  static void observe(const State& state, const Setup& setup, Seat seat, Observation& observation);
  static void observe_costly(const State& state, const Setup& setup, Seat seat, Observation& observation);
  static Answer answer(const State& state, const Setup& setup, Seat seat, const Query& query);
  static Scenery scenery(const Setup& setup) { return setup.world->places; }
  static Frame frame(const State& state, const Setup& setup, std::optional<Seat> seat);
  static bool senses(const State& state, const Setup& setup, Seat seat, const Event& event);
  static bool hides_objects(const Setup& setup) { return setup.rules.map_knowledge != MapKnowledge::full; }
  static void objects_in_sight(const State& state, const Setup& setup, Seat seat, std::vector<int>& indices);
  static void resample_hidden(State& state, const Setup& setup, Seat seat, Random& random);

  static std::unique_ptr<EncoderFor<PaintBol>> encoder(const Rules& rules, const Layout& layout,
                                                       const EncoderOptions& options);

  static ReportPlan report();
  static Value::Object constants();
  static void spots(const State& state, const Setup& setup, const Events& events, std::vector<Spot>& spots);

  static constexpr GameHooks<PaintBol> hooks() {
    return {.title = "PaintBol",
            .default_opponent = "basic",
            .constants = constants,
            .presets = presets,
            .standstill = standstill,
            .can_resume = can_resume,
            .observe_costly = observe_costly,
            .senses = senses,
            .hides_objects = hides_objects,
            .objects_in_sight = objects_in_sight,
            .scenery = scenery,
            .encoder = encoder,
            .report = report,
            .spots = spots};
  }
};

using Setup = PaintBol::Setup;

inline std::bitset<std::variant_size_v<Action>> kinds_in(const Orders<Action>& orders) {
  unsigned kinds = 0;
  for (const std::vector<Action>& of_seat : orders) {
    for (const Action& action : of_seat) kinds |= 1U << action.index();
  }
  return kinds;
}

/// One tick in the making.
struct Tick {
  State& state;
  const Setup& setup;
  const Orders<Action>& orders;
  Events& events;
  /// The kinds of Action among the orders, by index. Most ticks have none.
  std::bitset<std::variant_size_v<Action>> kinds = kinds_in(orders);

  const Rules& rules() const { return setup.rules; }
  const World& world() const { return *setup.world; }

  /// Calls `visit(seat, order)` for each order of one kind.
  template <class Kind>
  void for_each(const auto& visit) const {
    if (!kinds[Action(std::in_place_type<Kind>).index()]) return;
    for (Seat seat = 0; seat < state.seats(); ++seat) {
      for (const Action& action : orders[seat]) {
        if (const auto* order = std::get_if<Kind>(&action)) visit(seat, *order);
      }
    }
  }
};

}  // namespace holmgang::paintbol
