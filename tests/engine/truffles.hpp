#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "holmgang/engine/registry.hpp"

// A tiny game on the public headers alone. Three teams of pigs hunt one hidden truffle. All but the first pig
// of a team join late, and a pig that is shoved sits out for a while.
namespace holmgang::truffles {

inline constexpr int ticks_per_turn = 3;
inline constexpr int ticks_out = 10;

struct Rules {
  int team_size = 2;
  int turns = 60;

  void fields(Fields& f) {
    f("team_size", team_size).range(1, 50);
    f("turns", turns).range(1, 1000);
  }
};

enum class Gait : std::uint8_t { trot, gallop };
constexpr auto names_of(Gait /*unused*/) { return std::array{"trot", "gallop"}; }

struct SeatOptions {
  Gait gait = Gait::trot;

  void fields(Fields& f) { f("gait", gait); }
};

struct Briefing {
  int team = 0;
  Gait gait = Gait::trot;

  void fields(Fields& f) {
    f("team", team);
    f("gait", gait);
  }
};

struct SeenPig {
  Seat seat = 0;
  Vec2 position{};

  void fields(Fields& f) {
    f("seat", seat);
    f("position", position);
  }
};

struct Observation {
  Vec2 position{};
  int found = 0;
  std::vector<SeenPig> others;
  std::optional<float> scent;  ///< The bearing of a truffle nearby. This is the costly sensor.

  void fields(Fields& f) {
    f("position", position);
    f("found", found);
    f("others", others);
    f("scent", scent);
  }
};

struct Walk {
  float direction = 0;

  void fields(Fields& f) {
    f.tag("do", "walk");
    f("direction", direction).required().range(-180, 180);
  }
};

struct Shove {
  Seat target = 0;

  void fields(Fields& f) {
    f.tag("do", "shove");
    f("target", target).required();
  }
};

struct DistanceQuery {
  Seat target = 0;

  void fields(Fields& f) {
    f.tag("ask", "distance");
    f("target", target).required().range(0, 99);
  }
};

struct Distance {
  std::optional<float> metres;  ///< None for a pig out of sight.

  void fields(Fields& f) {
    f.tag("answer", "distance");
    f("metres", metres);
  }
};

struct Api {
  static constexpr const char* name = "truffles";
  using Rules = truffles::Rules;
  using Briefing = truffles::Briefing;
  using Observation = truffles::Observation;
  using Action = std::variant<Walk, Shove>;
  using Query = std::variant<DistanceQuery>;
  using Answer = std::variant<Distance>;

  static Verdict check(const Rules& rules, const Briefing& briefing, const Observation& observation,
                       std::span<const Action> earlier, const Action& action);
};

using Player = BasicPlayer<Api>;

struct Found {
  Seat seat = 0;

  void fields(Fields& f) {
    f.tag("type", "found");
    f("seat", seat);
  }
};
using Event = std::variant<Found>;

struct Frame {
  std::vector<SeenPig> players;
  std::optional<Vec2> truffle;

  void fields(Fields& f) {
    f("players", players).rounded_to(100);
    f("truffle", truffle).rounded_to(100);
  }
};

/// Follows a scent, and otherwise keeps its course for a few turns.
struct Sniffer {
  struct Parameters {
    int patience = 4;
    float temper = 0.2F;

    void fields(Fields& f) {
      f("patience", patience).range(1, 100);
      f("temper", temper).range(0, 1);
    }
  };
  struct Memory {
    int turns_on_course = 0;

    void fields(Fields& f) { f("turns_on_course", turns_on_course); }
  };

  Parameters parameters;
  Memory memory;

  void act(Player& me);
};

/// Adds the game, the agent "sniffer" and the generator "pasture".
void add_to(Registry& registry);

}  // namespace holmgang::truffles
