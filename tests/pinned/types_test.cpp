#include <gtest/gtest.h>

#include "holmgang/core/files.hpp"
#include "hosting/types/generated_files.hpp"

// A game with every type and name that could trip the generators. test_sdk_types.py runs what is pinned here.
namespace holmgang::awkward {

enum class Mood : std::uint8_t { none, quoted };
constexpr auto names_of(Mood /*unused*/) { return std::array{"None", R"(a "b" \)"}; }

struct Player {
  int from = 1, list = 2, speed = 3, twin = 4;
  std::vector<float> field{1.5F};
  void fields(Fields& f) {
    f.tag("type", "player", R"(Ends in a "quote")");
    f("from", from).help("Two\nlines, \"\"\" and */ and \\");
    f("list", list).unit("m\n");
    f("2nd-speed", speed);
    f("from_", twin);
    f("field", field);
  }
};

template <int Number>
struct None {
  static void fields(Fields& f) { f.tag("type", Number == 0 ? "zero" : "one"); }
};

struct Vec2 {
  std::string text = "'\"";
  void fields(Fields& f) { f("Vec3", text); }
};

struct Observation {
  std::variant<Player, std::variant<None<0>, None<1>>> nested;
  void fields(Fields& f) { f("nested", nested); }
};

struct Seen {
  std::vector<std::optional<Observation>> things;
  std::vector<std::vector<Vec3>> paths;
  std::variant<int, std::string> untagged;
  bool gained = true;
  Vec2 own;
  void fields(Fields& f) {
    f("things", things);
    f("paths", paths);
    f("untagged", untagged);
    f.added("gained", gained);
    f("self", own);
  }
};

struct Go {
  Vec3 to{1, 2, 3};
  int must = 0;
  std::vector<holmgang::Vec2> via{{4, 5}};
  std::optional<Mood> mood = Mood::quoted;
  Value extra = Value::Object{{"a", Value::List{true, Value()}}};
  Observation like;
  void fields(Fields& f) {
    f.tag("do", "go");
    f("to", to);
    f("must", must).required();
    f("via", via);
    f("mood", mood);
    f("extra", extra);
    f("like", like);
  }
};

TEST(GeneratedTypes, CopeWithAwkwardNamesAndTypes) {
  const Type* nothing = &type_of<Nothing>();
  const GameEntry game{.name = "pass",
                       .title = "\"Pass\"",
                       .rules = nothing,
                       .seat_options = nothing,
                       .briefing = &type_of<std::vector<Vec3>>(),
                       .observation = &type_of<Seen>(),
                       .action = &type_of<std::variant<Go>>(),
                       .query = nothing,
                       .answer = &type_of<std::variant<Nothing>>(),
                       .event = &type_of<std::variant<Player, None<0>>>(),
                       .stats = nothing,
                       .frame = &type_of<Seen>(),
                       .scenery = nothing,
                       .constants = {{"far-reach", 2.5}}};
  TextFiles files = python_types(game, {});
  files["types.ts"] = typescript_types(game);
  for (const auto& [name, text] : files) {
    const std::string path = HOLMGANG_SOURCE_DIR "/tests/pinned/types/" + python_module_of(game) + "/" + name;
    if (std::getenv("HOLMGANG_UPDATE_PINS") != nullptr) write_file(path, text);
    EXPECT_EQ(text, read_file(path, 1U << 20U));
  }
}

}  // namespace holmgang::awkward
