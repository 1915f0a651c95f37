#include "truffles.hpp"

#include <algorithm>
#include <string>

namespace holmgang::truffles {
namespace {

constexpr float sense_range = 20;
constexpr float digging_range = 3;

struct Pig {
  Vec2 position{};
  std::optional<float> course;
  int ticks_until_in = 0;
  int found = 0;

  bool in_play() const { return ticks_until_in == 0; }
  bool senses(Vec2 point) const { return in_play() && glm::distance(position, point) <= sense_range; }
  bool sees(const Pig& other) const { return this != &other && other.in_play() && senses(other.position); }

  void fields(Fields& f) {
    f("position", position);
    f("course", course);
    f("ticks_until_in", ticks_until_in);
    f("found", found);
  }
};

struct Truffles : Api {
  static constexpr const char* summary = "Three teams of pigs hunt a hidden truffle";
  static constexpr const char* default_map = "pasture";
  static constexpr int rules_version = 1;

  using Player = truffles::Player;
  using SeatOptions = truffles::SeatOptions;
  using Event = truffles::Event;
  using Frame = truffles::Frame;
  using Setup = holmgang::Setup<Truffles>;

  struct World {
    Vec2 size;

    Vec2 anywhere(Random& random) const {
      const float x = random.uniform(0, size.x);
      return {x, random.uniform(0, size.y)};
    }
  };

  struct State {
    int tick = 0;
    Random random;
    std::vector<Pig> pigs;
    Vec2 truffle{};
    std::optional<Ending> ending;

    void fields(Fields& f) {
      f("tick", tick);
      f("random", random);
      f("pigs", pigs);
      f("truffle", truffle);
      f("ending", ending);
    }
  };

  struct Stats {
    int found = 0;

    void fields(Fields& f) { f("found", found); }
  };

  static Layout layout(const Rules& rules, int teams) {
    if (teams != 3) throw InputError("truffles takes 3 agents, not " + std::to_string(teams));
    Layout layout{
        .teams = {"pink", "black", "spotted"}, .ticks_per_second = 6, .ticks_per_turn = ticks_per_turn};
    for (const int team : {0, 1, 2})
      layout.team_of_seat.insert(layout.team_of_seat.end(), rules.team_size, team);
    return layout;
  }

  static std::shared_ptr<const World> prepare(const Setup& setup) {
    return setup.map->prepared<World>(
        name, [&] { return std::make_shared<const World>(World{setup.map->terrain().size()}); });
  }

  static State start(const Setup& setup, Seed seed) {
    State state{.random = Random(seed)};
    for (Seat seat = 0; seat < setup.layout.seats(); ++seat) {
      state.pigs.push_back({.position = setup.world->anywhere(state.random),
                            .ticks_until_in = seat % setup.rules.team_size * ticks_out});
    }
    state.truffle = setup.world->anywhere(state.random);
    return state;
  }

  static void step(State& state, const Setup& setup, const Orders<Action>& orders,
                   std::vector<Event>& events) {
    for (Pig& pig : state.pigs) pig.ticks_until_in = std::max(0, pig.ticks_until_in - 1);
    for (Seat seat = 0; seat < setup.layout.seats(); ++seat) {
      for (const Action& action : orders[seat]) {
        if (const auto* walk = std::get_if<Walk>(&action)) state.pigs[seat].course = walk->direction;
        if (const auto* shove = std::get_if<Shove>(&action))
          state.pigs[shove->target].ticks_until_in = ticks_out;
      }
    }
    for (Seat seat = 0; seat < setup.layout.seats(); ++seat) {
      Pig& pig = state.pigs[seat];
      if (!pig.in_play() || !pig.course) continue;
      const float stride = setup.seats[seat].gait == Gait::gallop ? 2 : 1;
      pig.position = glm::clamp(pig.position + heading(*pig.course) * stride, Vec2(0), setup.world->size);
      if (glm::distance(pig.position, state.truffle) > digging_range) continue;
      ++pig.found;
      events.emplace_back(Found{seat});
    }
    if (!events.empty()) state.truffle = setup.world->anywhere(state.random);
    if (++state.tick == setup.rules.turns * ticks_per_turn)
      state.ending = Ending{"dusk", leader(state, setup)};
  }

  static std::optional<int> leader(const State& state, const Setup& setup) {
    std::array<int, 3> found{};
    for (Seat seat = 0; seat < setup.layout.seats(); ++seat)
      found.at(setup.layout.team_of_seat[seat]) += state.pigs[seat].found;
    const auto* const most = std::ranges::max_element(found);
    if (std::ranges::count(found, *most) > 1) return std::nullopt;
    return static_cast<int>(most - found.data());
  }

  static bool active(const State& state, Seat seat) { return state.pigs[seat].in_play(); }
  static const std::optional<Ending>& ending(const State& state) { return state.ending; }
  static double score(const State& state, const Setup& /*setup*/, Seat seat) {
    return state.pigs[seat].found;
  }
  static Stats stats(const State& state, const Setup& /*setup*/, Seat seat) {
    return {state.pigs[seat].found};
  }

  static Briefing brief(const Setup& setup, Seat seat) {
    return {setup.layout.team_of_seat[seat], setup.seats[seat].gait};
  }

  static void observe(const State& state, const Setup& setup, Seat seat, Observation& observation) {
    const Pig& me = state.pigs[seat];
    observation = {.position = me.position, .found = me.found};
    for (Seat other = 0; other < setup.layout.seats(); ++other) {
      if (me.sees(state.pigs[other])) observation.others.push_back({other, state.pigs[other].position});
    }
  }

  static void observe_costly(const State& state, const Setup& /*setup*/, Seat seat,
                             Observation& observation) {
    const Pig& me = state.pigs[seat];
    if (me.senses(state.truffle)) observation.scent = bearing_of(state.truffle - me.position);
  }

  static Answer answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
    const Seat target = std::get<DistanceQuery>(query).target;
    const Pig& me = state.pigs[seat];
    if (target < 0 || target >= setup.layout.seats() || !me.sees(state.pigs[target])) return Distance{};
    return Distance{glm::distance(me.position, state.pigs[target].position)};
  }

  static Frame frame(const State& state, const Setup& setup, std::optional<Seat> viewer) {
    Frame frame;
    for (Seat seat = 0; seat < setup.layout.seats(); ++seat) {
      const Pig& pig = state.pigs[seat];
      if (!viewer || seat == *viewer || state.pigs[*viewer].sees(pig))
        frame.players.push_back({seat, pig.position});
    }
    if (!viewer) frame.truffle = state.truffle;
    return frame;
  }

  static void resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
    const Pig& me = state.pigs[seat];
    const auto unsensed_point = [&] {
      Vec2 point = setup.world->anywhere(random);
      for (int draw = 0; draw < 100 && me.senses(point); ++draw) point = setup.world->anywhere(random);
      return point;
    };
    state.random = Random(random.bits());
    if (!me.senses(state.truffle)) state.truffle = unsensed_point();
    for (Pig& pig : state.pigs) {
      if (&pig == &me) continue;
      const bool was_seen = me.sees(pig);
      pig = {.position = was_seen ? pig.position : unsensed_point(), .found = random.below(5)};
      if (me.senses(pig.position) && !was_seen) pig.ticks_until_in = 1;
    }
  }

  static constexpr GameHooks<Truffles> hooks() { return {.observe_costly = observe_costly}; }
};

struct FlatGround {
  int size = 50;

  Surface generate(Seed /*seed*/) const { return {Terrain::flat(size, size)}; }
  void fields(Fields& f) { f("size", size).range(10, 200); }
};

struct NoObjects : Nothing {
  static std::vector<Object> generate(const Terrain& /*terrain*/, Seed /*seed*/) { return {}; }
};

}  // namespace

Verdict Api::check(const Rules& /*rules*/, const Briefing& /*briefing*/, const Observation& observation,
                   std::span<const Action> earlier, const Action& action) {
  if (!earlier.empty()) return Verdict::refused("only one action is allowed in a tick");
  const auto* shove = std::get_if<Shove>(&action);
  if (shove != nullptr && std::ranges::count(observation.others, shove->target, &SeenPig::seat) == 0)
    return Verdict::refused("the target is not in sight");
  return Verdict::accepted();
}

void Sniffer::act(Player& me) {
  const Observation& observation = me.observation(Sensors::all);
  if (!observation.others.empty() && me.random().chance(parameters.temper)) {
    me.report("shove");
    me.order(Shove{observation.others.front().seat});
  } else if (observation.scent) {
    me.report("follow");
    me.order(Walk{*observation.scent});
  } else {
    me.report("roam");
    if (memory.turns_on_course == 0) me.order(Walk{me.random().direction()});
    memory.turns_on_course = (memory.turns_on_course + 1) % parameters.patience;
  }
}

void add_to(Registry& registry) {
  registry.add_generator<FlatGround, NoObjects>("pasture", "Flat and empty");
  registry.add_game<Truffles>();
  registry.add_agent<Sniffer>("sniffer", "Follows its nose");
}

}  // namespace holmgang::truffles
