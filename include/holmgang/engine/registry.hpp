#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "holmgang/detail/package.hpp"
#include "holmgang/detail/remote_seat.hpp"
#include "holmgang/detail/simulation.hpp"
#include "holmgang/world/generator.hpp"

namespace holmgang {

class AppHost;
class GameApp;

/// How `train` schools an agent that learns, unless it is told otherwise. See learning.hpp.
struct TrainingPlan {
  Settings rules;
  std::vector<std::string> opponents;  ///< The game's agents, which it meets in turn. By default itself.
  int matches = 1000;
};

struct AgentEntry {
  std::string name;
  std::string summary;

  // Internal from here on.
  std::function<std::unique_ptr<detail::AnyAgent>()> create;
  Settings options;  ///< Seat options that it comes with; the user's win.
  TrainingPlan training;
};

struct GameEntry {
  std::string name;
  std::string title;
  std::string summary;
  std::string default_map;
  std::string default_opponent;  ///< Empty while the game has no agent.
  bool shows_agent_states = false;
  int rules_version = 0;
  std::vector<AgentEntry> agents;

  bool has_agent(std::string_view agent_name) const;
  /// Throws InputError with the nearest name.
  const AgentEntry& agent(std::string_view agent_name) const;

  // Internal from here on.
  const Type *rules = nullptr, *seat_options = nullptr, *briefing = nullptr, *observation = nullptr,
             *action = nullptr, *query = nullptr, *answer = nullptr, *event = nullptr, *stats = nullptr,
             *frame = nullptr, *scenery = nullptr;
  EmbeddedFiles files;  ///< Of its package, by their paths there.
  Layout (*layout)(const void* rules, int teams) = nullptr;
  Settings (*presets)(const void* rules) = nullptr;
  Settings (*map_presets)(const Layout& layout) = nullptr;
  std::unique_ptr<detail::Simulation> (*start)(const MatchConfig&, SharedMap) = nullptr;
  std::unique_ptr<detail::RemoteSeat> (*remote_seat)(detail::RemoteMatch&) = nullptr;
  const Type* encoder_options = nullptr;  ///< Null if the game has no encoder; see encoding.hpp.
  /// For matches with these rules and teams. Throws InputError for a bad option, or if the game has none.
  std::shared_ptr<const Encoder> (*encoder)(const MatchConfig& config, const Settings& options) = nullptr;
  ReportPlan report;
  Value::Object constants;
  std::unique_ptr<GameApp> (*app)(AppHost&) = nullptr;

  /// The defaults, then the game's presets, then `settings`. Throws InputError for a bad setting.
  Instance rules_with(const Settings& settings) const;
};

/// A case of `holmgang bench`.
struct Benchmark {
  std::string name;
  std::string summary;
  MatchPlan plan;                    ///< Its seed is replaced.
  Sensors sensors = Sensors::cheap;  ///< With `all`, every seat reads them all each turn.
};

/// The games, agents, generators and benchmarks that a program knows. Fill it first, then share it freely.
/// Adding a name twice throws std::logic_error.
class Registry {
 public:
  template <Game G>
  void add_game() {
    detail::check_hooks<G>();
    const GameHooks<G> hooks = detail::hooks_of<G>();
    GameEntry game{.name = G::name,
                   .title = hooks.title,
                   .summary = G::summary,
                   .default_map = G::default_map,
                   .default_opponent = hooks.default_opponent,
                   .shows_agent_states = hooks.shows_agent_states,
                   .rules_version = G::rules_version,
                   .rules = &type_of<typename G::Rules>(),
                   .seat_options = &type_of<typename G::SeatOptions>(),
                   .briefing = &type_of<typename G::Briefing>(),
                   .observation = &type_of<typename G::Observation>(),
                   .action = &type_of<typename G::Action>(),
                   .query = &type_of<typename G::Query>(),
                   .answer = &type_of<typename G::Answer>(),
                   .event = &type_of<typename G::Event>(),
                   .stats = &type_of<typename G::Stats>(),
                   .frame = &type_of<typename G::Frame>(),
                   .scenery = &type_of<typename GameHooks<G>::Scenery>(),
                   .layout = &layout_of<G>,
                   .presets = &presets_of<G>,
                   .map_presets = &map_presets_of<G>,
                   .start = &detail::SimulationOf<G>::start,
                   .remote_seat = &detail::RemoteSeatOf<typename G::Player>::create,
                   .encoder = &encoder_of<G>};
    if (hooks.constants) game.constants = hooks.constants();
    if (hooks.report) game.report = hooks.report();
    if (hooks.encoder) game.encoder_options = &type_of<typename GameHooks<G>::EncoderOptions>();
    add(std::move(game));
  }

  /// Adds it to the game whose Player its `act` takes. That game must have been added. `options` are seat
  /// options that it comes with.
  template <class Bot>
  void add_agent(std::string name, std::string summary, Settings options = {}) {
    AgentEntry agent{
        std::move(name), std::move(summary),
        []() -> std::unique_ptr<detail::AnyAgent> { return std::make_unique<detail::AgentOf<Bot>>(); },
        std::move(options)};
    if constexpr (requires { Bot::training(); }) agent.training = Bot::training();
    add(detail::PlayerOf<Bot>::Api::name, std::move(agent));
  }

  /// Adds an agent that is another of the game's with other defaults, for its parameters or its seat's
  /// options. Throws InputError for a bad setting.
  void add_preset(std::string_view game_name, std::string name, std::string summary, const AgentSpec& base);
  /// The same from data/presets/NAME.toml in the game's package, as `holmgang balance` writes it.
  void add_preset(std::string_view game_name, const std::string& name, std::string summary);

  /// Gives a game routes of its own in the server; see app.hpp.
  void add_app(std::string_view game_name, std::unique_ptr<GameApp> (*create)(AppHost&));

  /// Internal.
  void add_package(const GamePackage& package);

  template <SurfaceGenerator S, ObjectGenerator O>
  void add_generator(std::string name, std::string summary) {
    add(MapGenerator::of<S, O>(std::move(name), std::move(summary)));
  }

  void add_benchmark(Benchmark benchmark);

  const std::deque<GameEntry>& games() const { return games_; }
  const std::vector<MapGenerator>& generators() const { return generators_; }
  const std::vector<Benchmark>& benchmarks() const { return benchmarks_; }

  // These throw InputError with the nearest name.
  const GameEntry& game(std::string_view name) const;
  const MapGenerator& generator(std::string_view name) const;
  const Benchmark& benchmark(std::string_view name) const;

 private:
  template <Game G>
  static Layout layout_of(const void* rules, int teams) {
    return G::layout(*static_cast<const typename G::Rules*>(rules), teams);
  }
  template <Game G>
  static Settings presets_of(const void* rules) {
    const auto presets = detail::hooks_of<G>().presets;
    return presets ? presets(*static_cast<const typename G::Rules*>(rules)) : Settings{};
  }
  template <Game G>
  static Settings map_presets_of(const Layout& layout) {
    const auto presets = detail::hooks_of<G>().map_presets;
    return presets ? presets(layout) : Settings{};
  }
  template <Game G>
  static std::shared_ptr<const Encoder> encoder_of(const MatchConfig& config, const Settings& settings) {
    const auto encoder = detail::hooks_of<G>().encoder;
    if (!encoder) throw InputError(std::string(G::name) + " has no encoder");
    typename GameHooks<G>::EncoderOptions options{};
    configure({ref_to(options)}, settings, "encoder option");
    typename G::Rules rules{};
    detail::restore(config.rules, ref_to(rules));
    return encoder(rules, config.layout, options);
  }

  void add(GameEntry game);
  void add(std::string_view game_name, AgentEntry agent);
  void add(MapGenerator generator);

  const GamePackage* adding_ = nullptr;
  std::deque<GameEntry> games_;
  std::vector<MapGenerator> generators_;
  std::vector<Benchmark> benchmarks_;
};

}  // namespace holmgang
