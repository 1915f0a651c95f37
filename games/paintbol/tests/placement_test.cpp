#include <gmock/gmock.h>

#include <algorithm>

#include "holmgang/built_ins.hpp"
#include "holmgang/hosting.hpp"
#include "mode_scene.hpp"
#include "support/scratch.hpp"

namespace holmgang::paintbol::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

SharedMap small_island() {
  static const SharedMap map =
      map_for(built_ins(), {{.game = "paintbol", .teams = {{}, {}}, .seed = 1}, "", {{"size", "160"}}});
  return map;
}

/// A lake lies between the middle and one end, so that straight lines mislead.
SharedMap lopsided_strip() {
  Terrain terrain = Terrain::flat(400, 60);
  add_lake(terrain, {230, 0}, {260, 45});
  static const SharedMap map = map_of(std::move(terrain));
  return map;
}

void expect_fair_and_spaced(const ModeScene& scene) {
  const World& world = *scene.setup().world;
  const auto way = [&](Team team, const Site& site) {
    return world.navmesh.path(on_ground(scene.base(team).position), on_ground(site.position)).length;
  };
  const float tolerance =
      std::max(4.F, 0.04F * ground_distance(scene.base(Team::blue).position, scene.base(Team::red).position));
  for (const Site& site : world.places.sites) {
    EXPECT_TRUE(
        std::ranges::any_of(world.places.sites,
                            [&](const Site& twin) {
                              return std::abs(way(Team::blue, site) - way(Team::red, twin)) <= tolerance &&
                                     std::abs(way(Team::red, site) - way(Team::blue, twin)) <= tolerance;
                            }))
        << "site " << site.id << " has no twin";
  }
  std::vector<Site> all = world.places.sites;
  all.insert(all.end(), world.places.bases.begin(), world.places.bases.end());
  for (std::size_t i = 0; i < all.size(); ++i) {
    EXPECT_TRUE(world.navmesh.contains(on_ground(all[i].position)));
    for (std::size_t j = 0; j < i; ++j)
      EXPECT_GE(ground_distance(all[i].position, all[j].position), all[i].radius + all[j].radius);
  }
  if (scene.rules().mode == Mode::flag) {
    EXPECT_LT(way(Team::blue, scene.site(0)), way(Team::blue, scene.site(1)));
    EXPECT_EQ(scene.site(1).team, Team::red);
  }
}

std::string refusal_to_place(const Rules& rules, const SharedMap& map) {
  return holmgang::test::refusal_of([&] { const ModeScene scene(rules, map); });
}

TEST(Placement, TheBasesMoveCloserWhereTheFarthestLeaveNoFairSites) {
  const SharedMap island = built_ins().generator("island").generate({}, 2072);
  const ModeScene scene(rules_of(Mode::zones), island);
  EXPECT_THAT(scene.setup().world->places.sites, SizeIs(scene.rules().zones));
  expect_fair_and_spaced(scene);
}

TEST(Placement, IsFairAndSpacedOnAnyGround) {
  for (const SharedMap& map : {plain(), small_island(), lopsided_strip()}) {
    for (const auto& [mode, count] :
         {std::pair(Mode::zones, Rules{}.zones), {Mode::flag, 2}, {Mode::orders, order_sites}}) {
      SCOPED_TRACE(testing::Message() << name_of(mode) << ", " << map->terrain().size().x << " m");
      ModeScene scene(rules_of(mode), map);
      EXPECT_THAT(scene.me(4).sites(), SizeIs(count));
      expect_fair_and_spaced(scene);
    }
  }
}

TEST(Placement, FindsRoomForOneZoneOrFifteen) {
  Rules rules = rules_of(Mode::zones);
  for (const int count : {1, 15}) {
    rules.zones = count;
    ModeScene scene(rules);
    EXPECT_THAT(scene.me(0).sites(), SizeIs(count));
    expect_fair_and_spaced(scene);
  }
}

TEST(Placement, FollowsFromTheMapAndNotFromTheSeed) {
  const auto places = [](Seed seed) {
    const ModeScene scene(rules_of(Mode::orders), map_of(Terrain::flat(100, 100)), seed);
    return to_value(ref_to(PaintBol::scenery(scene.setup())));
  };
  EXPECT_EQ(places(1), places(2));
}

TEST(Placement, AMapWithNoRoomIsRefusedWithAdvice) {
  const SharedMap tiny = map_of(Terrain::flat(20, 20));
  for (const Mode mode : {Mode::zones, Mode::flag, Mode::orders}) {
    EXPECT_THAT(refusal_to_place(rules_of(mode), tiny),
                HasSubstr(std::string("no room for the mode ") + name_of(mode)));
  }
  Rules rules = rules_of(Mode::zones);
  rules.zones = 15;
  EXPECT_THAT(refusal_to_place(rules, field()), HasSubstr("lower zones, site_radius or base_radius"));
}

TEST(Placement, BasesNeverOverlap) {
  // One site would fit, in a third corner.
  Rules rules = rules_of(Mode::zones);
  rules.zones = 1;
  rules.site_radius = 2;
  rules.base_radius = 45;
  EXPECT_THAT(refusal_to_place(rules, map_of(Terrain::flat(60, 60))), HasSubstr("no room"));
}

}  // namespace
}  // namespace holmgang::paintbol::test
