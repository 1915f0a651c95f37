#pragma once

#include "encoding/options.hpp"
#include "holmgang/engine/hooks.hpp"
#include "holmgang/tanks/player.hpp"
#include "rules/log.hpp"
#include "rules/state.hpp"
#include "rules/world.hpp"

namespace holmgang::tanks {

/// Whoever sets up the match chooses these. No order changes them, so an agent cannot arm or cheapen itself.
struct SeatOptions {
  Model tank = Model::light;
  Level level = Level::beginner;

  void fields(Fields& f) {
    f("tank", tank).help("What the player of an assault drives");
    f("level", level)
        .help(
            "How the built-in enemies drive. Of an assault's enemy it also sets the gold, and the advanced "
            "have missiles");
  }
};

/// Tanks' Assault as the engine sees it. See the concept Game for the contracts.
struct Tanks : Api {
  static constexpr const char* summary = "One tank against the waves from an enemy base, or a duel of equals";
  static constexpr const char* default_map = "field";
  static constexpr int rules_version = 1;

  using Player = tanks::Player;
  using SeatOptions = tanks::SeatOptions;
  using World = tanks::World;
  using State = tanks::State;
  using Event = tanks::Event;
  using Frame = tanks::Frame;
  using Stats = Tally;
  using Scenery = tanks::Scenery;
  using EncoderOptions = tanks::EncoderOptions;
  using Setup = holmgang::Setup<Tanks>;

  static Settings map_presets(const Layout& layout);
  static Layout layout(const Rules& rules, int teams);
  static std::shared_ptr<const World> prepare(const Setup& setup);
  static State start(const Setup& setup, Seed seed);
  static void step(State& state, const Setup& setup, const Orders<Action>& orders, Events& events);

  static std::vector<Action> standstill() { return {Drive{}, Trigger{false}}; }
  static bool active(const State& state, Seat seat) { return state.tanks[seat].alive(); }
  static const std::optional<Ending>& ending(const State& state) { return state.ending; }
  /// The gold for the player of an assault, and the damage dealt for everyone else.
  static double score(const State& state, const Setup& setup, Seat seat);
  static Stats stats(const State& state, const Setup& /*setup*/, Seat seat) { return state.tallies[seat]; }

  static Briefing brief(const Setup& setup, Seat seat);
  static void observe(const State& state, const Setup& setup, Seat seat, Observation& observation);
  static Answer answer(const State& state, const Setup& setup, Seat seat, const Query& query);
  static Scenery scenery(const Setup& setup);
  static Frame frame(const State& state, const Setup& setup, std::optional<Seat> seat);
  static bool senses(const State& /*state*/, const Setup& /*setup*/, Seat /*seat*/, const Event& /*event*/) {
    return true;
  }
  static void resample_hidden(State& state, const Setup& setup, Seat seat, Random& random);
  static bool can_resume(const State& state, const Setup& setup);

  static std::unique_ptr<EncoderFor<Tanks>> encoder(const Rules& rules, const Layout& layout,
                                                    const EncoderOptions& options);

  static ReportPlan report();
  static Value::Object constants();
  static void spots(const State& state, const Setup& setup, const Events& events, std::vector<Spot>& spots);

  static constexpr GameHooks<Tanks> hooks() {
    return {.title = "Tanks' Assault",
            .default_opponent = "beginner",
            .shows_agent_states = true,
            .constants = constants,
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

using Setup = Tanks::Setup;

inline int team_of(const Setup& setup, Seat seat) { return setup.layout.team_of_seat[seat]; }
/// Whether this is the one seat that faces the base in an assault.
inline bool is_player(const Setup& setup, Seat seat) {
  return setup.rules.mode == Mode::assault && seat == 0;
}
inline bool are_foes(const Setup& setup, Seat one, Seat other) {
  return team_of(setup, one) != team_of(setup, other);
}

inline Build build_of(const Setup& setup, Seat seat) {
  const Rules& rules = setup.rules;
  if (is_player(setup, seat)) {
    const ModelSheet& sheet = sheet_of(setup.seats[seat].tank);
    return {sheet.model,         sheet.health,        sheet.speed,
            rules.player_reload, rules.player_repair, rules.player_repair_time};
  }
  const float reload = rules.mode == Mode::duel ? rules.duel_reload : rules.enemy_reload;
  return {Model::light, rules.enemy_health, rules.enemy_speed,
          reload,       rules.enemy_repair, rules.enemy_repair_time};
}

/// The unit vector at a bearing and an angle above the level.
inline Vec3 pointing(float facing, float pitch) {
  return at_height(heading(facing) * cos_degrees(pitch), sin_degrees(pitch));
}

/// One tick in the making.
struct Tick {
  State& state;
  const Setup& setup;
  Events& events;

  const Rules& rules() const { return setup.rules; }
  const World& world() const { return *setup.world; }
};

}  // namespace holmgang::tanks
