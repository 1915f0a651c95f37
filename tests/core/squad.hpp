#pragma once

#include "holmgang/core/archive.hpp"

// A struct with a field of every kind.
namespace holmgang::test {

enum class Stance : std::uint8_t { standing, crouching };
constexpr auto names_of(Stance /*unused*/) { return std::array{"standing", "crouching"}; }

struct Wait {
  void fields(Fields& f) { f.tag("do", "wait"); }
};

struct Walk {
  Vec2 to{};
  void fields(Fields& f) {
    f.tag("do", "walk");
    f("to", to).required();
  }
};

struct Squad {
  bool ready = false;
  int lives = 5;
  std::uint8_t level = 0;
  std::int16_t debt = 0;
  std::int64_t score = 0;
  float share = 0;
  double clock = 0;
  std::string name;
  Stance stance = Stance::standing;
  std::optional<int> target;
  std::vector<Vec3> route;
  std::variant<Wait, Walk> order;
  Value notes;

  void fields(Fields& f) {
    f("ready", ready);
    f("lives", lives).range(1, 99);
    f("level", level);
    f("debt", debt);
    f("score", score);
    f("share", share).range(0, 0.1);
    f("clock", clock);
    f("name", name);
    f("stance", stance);
    f("target", target);
    f("route", route).range(-100, 100).at_most(3).rounded_to(100);
    f("order", order);
    f("notes", notes);
  }
};

/// No field has its default.
inline Squad busy_squad() {
  return {.ready = true,
          .lives = 7,
          .level = 200,
          .debt = -300,
          .score = std::numeric_limits<std::int64_t>::min(),
          .share = 0.1F,
          .clock = 0.123456789012,
          .name = "Åse",
          .stance = Stance::crouching,
          .target = 0,
          .route = {{1.234F, 2, -3.456F}},
          .order = Walk{{4, 5}},
          .notes = Value::List{1, "two"}};
}

template <class T>
std::string json_of(const T& value) {
  return to_json(to_value(ref_to(value)));
}

}  // namespace holmgang::test
