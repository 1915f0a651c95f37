#include <cmath>
#include <set>

#include "core/squad.hpp"
#include "lab/roster/additions.hpp"
#include "support/scratch.hpp"

namespace holmgang::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Squad squad_from(std::string_view json) {
  Squad squad;
  from_value(parse_json(json), ref_to(squad));
  return squad;
}

std::string refusal_of_json(std::string_view json) {
  return refusal_of([&] { squad_from(json); });
}

std::string fault_in(const Squad& squad) { return find_invalid(ref_to(squad)).value_or("(valid)"); }

TEST(Fields, EveryKindIsWrittenInListOrder) {
  EXPECT_EQ(json_of(busy_squad()),
            R"({"ready":true,"lives":7,"level":200,"debt":-300,"score":-9223372036854775808,"share":0.1,)"
            R"("clock":0.123456789012,"name":"Åse","stance":"crouching","target":0,)"
            R"("route":[{"x":1.234,"y":2,"z":-3.456}],"order":{"do":"walk","to":{"x":4,"z":5}},)"
            R"("notes":[1,"two"]})");
}

TEST(Fields, EveryKindReadsBackOverOldContent) {
  Squad squad = squad_from(json_of(busy_squad()));
  EXPECT_EQ(json_of(squad), json_of(busy_squad()));
  from_value(to_value(ref_to(Squad{})), ref_to(squad));
  EXPECT_EQ(json_of(squad), json_of(Squad{}));
}

struct Post {
  int height = 2;

  void fields(Fields& f) { f("height", height); }
};

struct LaterPost : Post {
  int width = 1, depth = 1;

  void fields(Fields& f) {
    Post::fields(f);
    f.added("width", width);
    f.added("depth", depth);
  }
};

TEST(Fields, AnAddedFieldCountsOnlyAwayFromItsDefault) {
  const std::vector<LaterPost> plain(2), wide{{{}, 3, 1}, {}}, deep{{{}, 1, 3}, {}};
  EXPECT_EQ(hash_of(ref_to(plain)), hash_of(ref_to(std::vector<Post>(2))));
  EXPECT_EQ((std::set{hash_of(ref_to(plain)), hash_of(ref_to(wide)), hash_of(ref_to(deep))}.size()), 3U);
  EXPECT_EQ(to_json(without_additions(to_value(ref_to(wide)), type_of<std::vector<LaterPost>>())),
            R"([{"height":2,"width":3},{"height":2}])");
}

TEST(Fields, MissingKeysKeepTheirDefaultsUnlessRequired) {
  EXPECT_EQ(squad_from(R"({"level":3})").lives, 5);
  EXPECT_EQ(refusal_of_json(R"({"order":{"do":"walk"}})"), "order: 'to' is missing");
  EXPECT_EQ(refusal_of_json(R"({"order":{}})"), "order: 'do' is missing");
}

TEST(Fields, UnknownNamesGetTheNearestValidOne) {
  EXPECT_THAT(refusal_of_json(R"({"livs":1})"), AllOf(HasSubstr("'livs'"), HasSubstr("mean 'lives'")));
  EXPECT_THAT(refusal_of_json(R"({"stance":"crouch"})"), HasSubstr("mean 'crouching'"));
  EXPECT_THAT(refusal_of_json(R"({"order":{"do":"wlak"}})"), HasSubstr("mean 'walk'"));
}

TEST(Fields, AValueOfTheWrongKindIsRefusedWithItsPlace) {
  EXPECT_EQ(refusal_of_json(R"({"ready":1})"), "ready: expected true or false");
  EXPECT_EQ(refusal_of_json(R"({"lives":1.5})"), "lives: expected a whole number");
  EXPECT_EQ(refusal_of_json(R"({"name":null})"), "name: expected text");
  EXPECT_EQ(refusal_of_json(R"({"route":{}})"), "route: expected a list");
  EXPECT_EQ(refusal_of_json(R"({"route":[{"y":"up"}]})"), "route: y: expected a number");
  EXPECT_EQ(refusal_of_json("[]"), "expected an object");
}

TEST(Fields, IntegersThatDoNotFitTheirTypeAreRefused) {
  for (const char* json : {R"({"level":256})", R"({"level":-1})", R"({"debt":32768})",
                           R"({"lives":4294967301})", R"({"score":1e30})"}) {
    EXPECT_THAT(refusal_of_json(json), HasSubstr("out of range")) << json;
  }
  EXPECT_EQ(squad_from(R"({"debt":-32768.0})").debt, -32768);
}

TEST(FindInvalid, RangesIncludeTheirEnds) {
  EXPECT_EQ(fault_in({.lives = 1, .share = 0}), "(valid)");
  EXPECT_EQ(fault_in({.lives = 99, .share = 0.1F}), "(valid)");
  EXPECT_EQ(fault_in({.lives = 0}), "lives must be from 1 to 99, not 0");
  EXPECT_THAT(fault_in({.share = std::nextafter(0.1F, 1.F)}), HasSubstr("share must be from 0 to 0.1"));
}

TEST(FindInvalid, LimitsReachIntoListsAndVariants) {
  EXPECT_EQ(fault_in({.route = {{0, 0, 0}, {0, 0, 101}}}), "route z must be from -100 to 100, not 101");
  EXPECT_EQ(fault_in({.route = std::vector<Vec3>(3)}), "(valid)");
  EXPECT_EQ(fault_in({.route = std::vector<Vec3>(4)}), "route may hold 3 items, not 4");
  EXPECT_EQ(fault_in({.order = Walk{{std::nanf(""), 0}}}), "order to x must be a finite number");
}

TEST(FindInvalid, FindsInfinitiesAndStrayEnumValues) {
  EXPECT_THAT(fault_in({.clock = HUGE_VAL}), HasSubstr("finite"));
  EXPECT_THAT(fault_in(squad_from(R"({"share":1e300})")), HasSubstr("share"));
  EXPECT_THAT(fault_in({.stance = static_cast<Stance>(2)}), HasSubstr("stance"));
}

TEST(Hash, EveryFieldCounts) {
  std::set<std::uint64_t> hashes{hash_of(ref_to(Squad{}))};
  const Value changes = to_value(ref_to(busy_squad()));
  for (const Value::Member& change : changes.object()) {
    Squad squad;
    from_value(Value::Object{change}, ref_to(squad));
    EXPECT_TRUE(hashes.insert(hash_of(ref_to(squad))).second) << change.key;
  }
}

TEST(Hash, DependsOnContentAlone) {
  Squad roomy = busy_squad();
  roomy.name.reserve(1000);
  roomy.route.reserve(1000);
  EXPECT_EQ(hash_of(ref_to(roomy)), hash_of(ref_to(busy_squad())));
}

TEST(Hash, SeesWhereItemsEndAndWhatReplaysRoundAway) {
  using Words = std::vector<std::string>;
  EXPECT_NE(hash_of(ref_to(Words{"ab", "c"})), hash_of(ref_to(Words{"a", "bc"})));
  EXPECT_NE(hash_of(ref_to(Squad{.route = {{1, 0, 0}}})), hash_of(ref_to(Squad{.route = {{1.001F, 0, 0}}})));
}

TEST(Hash, IsShownAsSixteenDigits) { EXPECT_EQ(hash_text(0xabc), "0000000000000abc"); }

TEST(Fields, MistakesInAListAreLogicErrors) {
  struct Twice {
    int a = 0, b = 0;
    void fields(Fields& f) {
      f("a", a);
      f("a", b);
    }
  };
  struct Outside {
    void fields(Fields& f) {
      static int shared = 0;
      f("shared", shared);
    }
  };
  EXPECT_THROW(type_of<Twice>(), std::logic_error);
  EXPECT_THROW(type_of<Outside>(), std::logic_error);
}

}  // namespace
}  // namespace holmgang::test
