#pragma once

#include <holmgang/engine/player.hpp>
#include <variant>
#include <vector>

// What agents meet. Each struct lists its fields once. JSON, `describe`, `--set`, the browser's forms and the
// Python classes all come from those lists.
namespace holmgang::my_game {

struct Rules {
  int gems = 8;
  int goal = 10;
  float sight = 12;
  float speed = 5;
  float reach = 1.5F;
  float time_limit = 120;

  void fields(Fields& f) {
    f("gems", gems).range(1, 100).help("On the map at any time");
    f("goal", goal).range(1, 1000).help("The gems that win");
    f("sight", sight).range(1, 100).unit("m").help("How far a player sees");
    f("speed", speed).range(1, 20).unit("m/s").help("How fast a player walks");
    f("reach", reach).range(0.5, 10).unit("m").help("How far a player digs");
    f("time_limit", time_limit).range(1, 3600).unit("s").help("After this, the most gems win");
  }
};

/// What a seat is told once.
struct Briefing {
  Seat seat = 0;
  Vec2 map_size{};

  void fields(Fields& f) {
    f("seat", seat);
    f("map_size", map_size).unit("m");
  }
};

struct Miner {
  Seat seat = 0;
  Vec3 position{};
  float facing = 0;
  int score = 0;

  void fields(Fields& f) {
    f("seat", seat);
    f("position", position);
    f("facing", facing).unit("degrees");
    f("score", score).help("Gems dug up");
  }
};

struct Gem {
  Vec3 position{};

  void fields(Fields& f) { f("position", position); }
};

/// What a seat is told on every turn.
struct Observation {
  float time = 0;
  Miner me;
  std::vector<Miner> rivals;
  std::vector<Gem> gems;
  bool moving = false;
  bool can_dig = false;

  void fields(Fields& f) {
    f("time", time).unit("s");
    f("me", me);
    f("rivals", rivals).help("Those in sight");
    f("gems", gems).help("Those in sight, nearest first");
    f("moving", moving);
    f("can_dig", can_dig).help("Whether a gem is within reach");
  }
};

struct MoveTo {
  float x = 0, z = 0;

  void fields(Fields& f) {
    f.tag("do", "move_to", "Walk to a point, and keep going in later turns");
    f("x", x).required().range(0, 10'000).unit("m");
    f("z", z).required().range(0, 10'000).unit("m");
  }
};

struct Dig {
  static void fields(Fields& f) { f.tag("do", "dig", "Take the nearest gem within reach"); }
};

struct Stop {
  static void fields(Fields& f) { f.tag("do", "stop", "Stand still"); }
};

struct PathQuery {
  Vec2 to{};

  void fields(Fields& f) {
    f.tag("ask", "path", "How far it is to a point, around all obstacles");
    f("to", to).required().range(0, 10'000);
  }
};

struct Route {
  float length = 0;

  void fields(Fields& f) {
    f.tag("answer", "path");
    f("length", length).unit("m");
  }
};

struct Api {
  static constexpr const char* name = "my-game";
  using Rules = my_game::Rules;
  using Briefing = my_game::Briefing;
  using Observation = my_game::Observation;
  using Action = std::variant<MoveTo, Dig, Stop>;
  using Query = std::variant<PathQuery>;
  using Answer = std::variant<Route>;

  /// It sees only what the seat knows, so a refusal cannot reveal a secret.
  static Verdict check(const Rules& rules, const Briefing& briefing, const Observation& seen,
                       std::span<const Action> earlier, const Action& action);
};

using Player = BasicPlayer<Api>;

}  // namespace holmgang::my_game
