#pragma once

#include "encoding/options.hpp"
#include "holmgang/engine/hooks.hpp"
#include "holmgang/steal_tower/player.hpp"
#include "rules/log.hpp"
#include "rules/state.hpp"
#include "rules/world.hpp"

namespace holmgang::steal_tower {

struct SeatOptions {
  Class kind = Class::builder;

  void fields(Fields& f) {
    f("class", kind).help("A thief steals more and picks up less; a strongman carries many and never steals");
  }
};

/// Steal Tower as the engine sees it. See the concept Game for the contracts.
struct StealTower : Api {
  static constexpr const char* summary =
      "A race for logs between two to six builders, who may rob each other";
  static constexpr const char* default_map = "field";
  static constexpr int rules_version = 1;

  using Player = steal_tower::Player;
  using SeatOptions = steal_tower::SeatOptions;
  using World = steal_tower::World;
  using State = steal_tower::State;
  using Event = steal_tower::Event;
  using Frame = steal_tower::Frame;
  using Stats = Tally;
  using Scenery = steal_tower::Scenery;
  using EncoderOptions = steal_tower::EncoderOptions;
  using Setup = holmgang::Setup<StealTower>;

  static Settings presets(const Rules& rules) { return level_settings(rules.level); }
  static Settings map_presets(const Layout& layout);
  static Layout layout(const Rules& rules, int teams);
  static std::shared_ptr<const World> prepare(const Setup& setup);
  static State start(const Setup& setup, Seed seed);
  static void step(State& state, const Setup& setup, const Orders<Action>& orders, Events& events);
  static bool can_resume(const State& state, const Setup& setup);

  static std::vector<Action> standstill() { return {Stop{}}; }
  static bool active(const State& /*state*/, Seat /*seat*/) { return true; }
  static const std::optional<Ending>& ending(const State& state) { return state.ending; }
  static double score(const State& state, const Setup& /*setup*/, Seat seat) {
    return state.builders[seat].stock;
  }
  static Stats stats(const State& state, const Setup& /*setup*/, Seat seat) {
    return state.builders[seat].tally;
  }

  static Briefing brief(const Setup& setup, Seat seat);
  static void observe(const State& state, const Setup& setup, Seat seat, Observation& observation);
  static Answer answer(const State& state, const Setup& setup, Seat seat, const Query& query);
  static Scenery scenery(const Setup& setup);
  static Frame frame(const State& state, const Setup& setup, std::optional<Seat> seat);
  static bool senses(const State& /*state*/, const Setup& /*setup*/, Seat /*seat*/, const Event& /*event*/) {
    return true;
  }
  static void resample_hidden(State& state, const Setup& setup, Seat seat, Random& random);

  static std::unique_ptr<EncoderFor<StealTower>> encoder(const Rules& rules, const Layout& layout,
                                                         const EncoderOptions& options);

  static ReportPlan report();
  static Value::Object constants();
  static void spots(const State& state, const Setup& setup, const Events& events, std::vector<Spot>& spots);

  static constexpr GameHooks<StealTower> hooks() {
    return {.title = "Steal Tower",
            .default_opponent = "normal",
            .shows_agent_states = true,
            .constants = constants,
            .presets = presets,
            .map_presets = map_presets,
            .standstill = standstill,
            .can_resume = can_resume,
            .senses = senses,
            .scenery = scenery,
            .encoder = encoder,
            .report = report,
            .spots = spots};
  }
};

using Setup = StealTower::Setup;

/// One tick in the making.
struct Tick {
  State& state;
  const Setup& setup;
  Events& events;

  const Rules& rules() const { return setup.rules; }
  const World& world() const { return *setup.world; }
  Talents talents(Seat seat) const { return rules().talents(setup.seats[seat].kind, state.seats()); }
};

}  // namespace holmgang::steal_tower
