// A whole game added from outside Holmgang. Climbers in fog feel for the slope, and the highest at dusk wins.
// It gets settings, replays, and agents in any language:
//
//   summit match summit climber climber:reach=1 --replay summit.hreplay

#include <algorithm>
#include <holmgang/built_ins.hpp>
#include <holmgang/cli.hpp>
#include <holmgang/core/error.hpp>

using namespace holmgang;

// What agents meet.

struct Climb {
  float direction = 0;
  void fields(Fields& f) {
    f.tag("do", "climb", "Go one metre");
    f("direction", direction).required().range(-180, 180).unit("degrees");
  }
};

struct Feel {
  float direction = 0, distance = 1;
  void fields(Fields& f) {
    f.tag("ask", "height", "The height of the ground nearby");
    f("direction", direction).required().range(-180, 180).unit("degrees");
    f("distance", distance).range(0, 10).unit("m");
  }
};

struct Height {
  float metres = 0;
  void fields(Fields& f) {
    f.tag("answer", "height");
    f("metres", metres);
  }
};

struct SummitApi {
  static constexpr const char* name = "summit";
  struct Rules {
    int turns = 100;
    void fields(Fields& f) { f("turns", turns).range(1, 10'000).help("Until dusk"); }
  };
  using Briefing = Nothing;
  struct Observation {
    Vec3 position{};
    void fields(Fields& f) { f("position", position); }
  };
  using Action = std::variant<Climb>;
  using Query = std::variant<Feel>;
  using Answer = std::variant<Height>;

  static Verdict check(const Rules& /*rules*/, const Briefing& /*briefing*/, const Observation& /*seen*/,
                       std::span<const Action> earlier, const Action& /*action*/) {
    return earlier.empty() ? Verdict::accepted() : Verdict::refused("only one step is allowed in a turn");
  }
};

// The simulation. <holmgang/engine/game.hpp> explains each part.

struct Summit : SummitApi {
  static constexpr const char* summary = "Climb highest, in fog";
  static constexpr const char* default_map = "island";
  static constexpr int rules_version = 1;

  using Player = BasicPlayer<SummitApi>;
  using Setup = holmgang::Setup<Summit>;
  using SeatOptions = Nothing;
  using World = Terrain;
  using Stats = Nothing;

  struct Dusk {
    static void fields(Fields& f) { f.tag("type", "dusk"); }
  };
  using Event = std::variant<Dusk>;

  struct State {
    int turn = 0;
    std::vector<Vec3> climbers;
    std::optional<Ending> ending;
    void fields(Fields& f) {
      f("turn", turn);
      f("climbers", climbers);
      f("ending", ending);
    }
  };

  struct Frame {
    std::vector<Observation> players;
    void fields(Fields& f) { f("players", players).rounded_to(100); }
  };

  static Layout layout(const Rules& /*rules*/, int teams) {
    if (teams != 2) throw InputError("summit takes 2 agents");
    return {.teams = {"blue", "red"}, .team_of_seat = {0, 1}};
  }
  static std::shared_ptr<const World> prepare(const Setup& setup) {
    return {setup.map, &setup.map->terrain()};
  }
  static State start(const Setup& setup, Seed /*seed*/) {
    const Vec3 middle = setup.world->surface_at(setup.world->size() / 2.F);
    return {.climbers = {middle, middle}};
  }

  static void step(State& state, const Setup& setup, const Orders<Action>& orders,
                   std::vector<Event>& events) {
    for (const Seat seat : {0, 1}) {
      if (orders[seat].empty()) continue;
      const Vec2 to = on_ground(ahead(state.climbers[seat], std::get<Climb>(orders[seat][0]).direction, 1));
      if (setup.world->contains(to)) state.climbers[seat] = setup.world->surface_at(to);
    }
    if (++state.turn < setup.rules.turns) return;
    const float lead = state.climbers[0].y - state.climbers[1].y;
    state.ending = {"dusk", lead == 0 ? std::nullopt : std::optional(lead > 0 ? 0 : 1)};
    events.emplace_back(Dusk{});
  }

  static bool active(const State& /*state*/, Seat /*seat*/) { return true; }
  static const std::optional<Ending>& ending(const State& state) { return state.ending; }
  static double score(const State& state, const Setup& /*setup*/, Seat seat) {
    return state.climbers[seat].y;
  }
  static Stats stats(const State& /*state*/, const Setup& /*setup*/, Seat /*seat*/) { return {}; }

  static Briefing brief(const Setup& /*setup*/, Seat /*seat*/) { return {}; }
  static void observe(const State& state, const Setup& /*setup*/, Seat seat, Observation& observation) {
    observation.position = state.climbers[seat];
  }
  static Answer answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
    const auto& [direction, distance] = std::get<Feel>(query);
    return Height{setup.world->height_at(on_ground(ahead(state.climbers[seat], direction, distance)))};
  }
  static Frame frame(const State& state, const Setup& /*setup*/, std::optional<Seat> seat) {
    if (seat) return {{{state.climbers[*seat]}}};
    return {{{state.climbers[0]}, {state.climbers[1]}}};
  }
  static void resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
    const float x = random.uniform(0, setup.world->size().x);
    state.climbers[1 - seat] = setup.world->surface_at({x, random.uniform(0, setup.world->size().y)});
  }
};

// An agent for it.

struct Climber {
  struct Parameters {
    float reach = 10;
    void fields(Fields& f) { f("reach", reach).range(0, 10).unit("m").help("How far it feels ahead"); }
  } parameters;

  void act(Summit::Player& me) {
    const auto height_towards = [&](float direction) {
      return std::get<Height>(me.ask(Feel{direction, parameters.reach})).metres;
    };
    me.order(
        Climb{std::ranges::max({-135.F, -90.F, -45.F, 0.F, 45.F, 90.F, 135.F, 180.F}, {}, height_towards)});
  }
};

int main(int argc, char** argv) {
  Registry registry = built_ins();
  registry.add_game<Summit>();
  registry.add_agent<Climber>("climber", "Goes where the ground is highest");
  return run_cli(registry, argc, argv);
}
