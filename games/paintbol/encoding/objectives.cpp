#include <algorithm>
#include <functional>

#include "encoding/situation.hpp"

// The groups that the option `objectives` adds to both rows.
namespace holmgang::paintbol::encoded {
namespace {

struct RoleBlock {
  bool captain = false, carries_flag = false, shielded = false;

  template <class Someone>
  static RoleBlock of(const Someone& player) {
    return {player.captain, player.carries_flag, player.shielded};
  }
  void fields(Fields& f) {
    f("captain", captain);
    f("carries_flag", carries_flag);
    f("shielded", shielded);
  }
};

struct OwnRoleBlock {
  RoleBlock role;
  bool concealed = false, can_deny = false;
  float rank = 0, round = 0;

  void fields(Fields& f) {
    role.fields(f);
    f("concealed", concealed);
    f("can_deny", can_deny);
    f("rank", rank).help("From 0 for its team's first seat to 1 for the last");
    f("round", round).help("The share of the round that has passed");
  }
};

/// As one team sees it.
struct BannerBlock {
  bool ours = false, theirs = false;
  float progress = 0;
  bool rich = false, denied = false;

  static BannerBlock of(const SiteState& site, Team team) {
    return {site.owner == team, site.owner == other_than(team),
            site.taker == other_than(team) ? -site.progress : site.progress, site.worth > 1, site.denied};
  }
  void fields(Fields& f) {
    f("ours", ours);
    f("theirs", theirs);
    f("progress", progress).range(-1, 1).help("Of a capture; negative for one of theirs");
    f("rich", rich);
    f("denied", denied);
  }
};

struct SiteBlock {
  Place place;
  bool inside = false, bound_for = false, target = false, seen = false;
  BannerBlock banner;

  void fields(Fields& f) {
    place.fields(f);
    f("inside", inside);
    f("bound_for", bound_for).help("Its destination lies in the site");
    f("target", target).help("Only a captain in orders is told");
    f("seen", seen).help("Its banner is; otherwise the rest is zero");
    banner.fields(f);
  }
};

/// What the last turn's messages say of one site.
struct SiteTalkBlock {
  bool ordered = false, by_ally = false, by_captain = false;
  bool ally_ordered = false, enemy_ordered = false, told = false;
  BannerBlock banner;

  void fields(Fields& f) {
    f("ordered", ordered).help("An order sends this player there");
    f("by_ally", by_ally).help("That order came in an ally's voice");
    f("by_captain", by_captain);
    f("ally_ordered", ally_ordered).help("An order sends another of its team there");
    f("enemy_ordered", enemy_ordered);
    f("told", told).help("The rest is what a message says of its banner; an ally's comes first");
    banner.fields(f);
  }
};

struct FlagBlock {
  bool known = false;
  Place place;

  void fields(Fields& f) {
    f("known", known).help("It or its carrier is in sight, or told of");
    place.fields(f);
  }
};

struct CarrierNoiseBlock {
  bool heard = false;
  Relative direction;

  void fields(Fields& f) {
    f("heard", heard);
    direction.fields(f);
  }
};

struct StandingBlock {
  float round = 0, lead = 0;

  void fields(Fields& f) {
    f("round", round).help("The share of the round that has passed");
    f("lead", lead).range(-1, 1).help("Blue's points less red's, as a share of all");
  }
};

struct MapPointBlock {
  float x = 0, z = 0;

  void fields(Fields& f) {
    f("x", x).help("As a share of the map");
    f("z", z);
  }
};

struct SiteTruthBlock {
  MapPointBlock point;
  BannerBlock banner;  ///< As blue sees it.
  bool blue_target = false, red_target = false;

  void fields(Fields& f) {
    point.fields(f);
    banner.fields(f);
    f("blue_target", blue_target);
    f("red_target", red_target);
  }
};

float share_of_round(float time, const Rules& rules) {
  const int ticks = to_ticks(rules.round_time);
  return share_of(to_ticks(time) % ticks, ticks);
}

SiteBlock site_block(const Situation& now, const Standpoint& here, const Site& site) {
  const Player& me = now.me;
  const auto state = std::ranges::find(me.seen_sites(), site.id, &SiteState::site);
  const bool seen = state != me.seen_sites().end();
  return {.place = here.place_of(site.position),
          .inside = site.contains(me.position()),
          .bound_for = now.journey && site.contains(at_height(now.journey->destination, 0)),
          .target = std::ranges::count(me.targets(), site.id) > 0,
          .seen = seen,
          .banner = seen ? BannerBlock::of(*state, me.team()) : BannerBlock{}};
}

void note_order(const Player& me, const Message& message, const Order& order, SiteTalkBlock& block) {
  if (order.team != me.team()) {
    block.enemy_ordered = true;
  } else if (order.seat.value_or(me.id()) != me.id()) {
    block.ally_ordered = true;
  } else {
    block.ordered = true;
    block.by_ally = block.by_ally || message.speaker.has_value();
    block.by_captain = block.by_captain || message.from_captain;
  }
}

SiteTalkBlock site_talk_block(const Situation& now, const Site& site) {
  const Player& me = now.me;
  SiteTalkBlock block;
  for (const Message& message : now.understood()) {
    for (const Item& item : message.items) {
      if (const auto* order = std::get_if<Order>(&item); order != nullptr && order->site == site.id)
        note_order(me, message, *order, block);
      const auto* state = std::get_if<SiteState>(&item);
      if (state == nullptr || state->site != site.id || (block.told && !message.speaker)) continue;
      block.told = true;
      block.banner = BannerBlock::of(*state, me.team());
    }
  }
  return block;
}

}  // namespace

std::vector<FeatureGroup> objective_groups(const Rules& rules, const EncoderOptions& options) {
  return {blocks<OwnRoleBlock>("role"),
          blocks<RoleBlock>("enemy_role", options.enemy_slots),
          blocks<RoleBlock>("ally_role", options.ally_slots),
          blocks<Place>("base", 2),
          blocks<SiteBlock>("site", site_slots(rules)),
          blocks<SiteTalkBlock>("site_talk", options.symbols_only ? 0 : site_slots(rules)),
          blocks<FlagBlock>("flag", flag_slots(rules)),
          blocks<CarrierNoiseBlock>("carrier_noise", flag_slots(rules))};
}

void write_objectives(const Situation& now, RowWriter& row) {
  const Player& me = now.me;
  const Rules& rules = me.rules();
  const Standpoint here(me.position(), me.facing(),
                        ground_distance(me.bases()[0].position, me.bases()[1].position));
  row.put(OwnRoleBlock{RoleBlock::of(me.observation().me), me.concealed(), me.can_deny(),
                       share_of(me.id() - rules.first_seat_of(me.team()), rules.size_of(me.team()) - 1),
                       share_of_round(me.time(), rules)});
  row.fill_from(now.enemies, RoleBlock::of<SeenPlayer>);
  row.fill_from(now.allies, RoleBlock::of<SeenPlayer>);
  row.fill_from(std::array{me.team(), other_than(me.team())},
                [&](Team team) { return here.place_of(me.bases()[static_cast<int>(team)].position); });
  row.fill_from(now.sites, [&](const Site& site) { return site_block(now, here, site); });
  row.fill_from(now.sites, [&](const Site& site) { return site_talk_block(now, site); });
  row.fill_from(now.flags, [&](const std::optional<Vec3>& place) {
    return place ? FlagBlock{true, here.place_of(*place)} : FlagBlock{};
  });
  std::vector<CarrierNoiseBlock> carriers;
  for (const HeardNoise& heard : now.noises()) {
    if (heard.noise.action == Activity::carry_flag)
      carriers.push_back({true, here.towards(heard.noise.direction)});
  }
  row.fill_from(carriers, std::identity{});
}

std::vector<FeatureGroup> objective_state_groups(const Rules& rules, const Layout& layout) {
  return {blocks<StandingBlock>("standing"), blocks<RoleBlock>("role", layout.seats()),
          blocks<SiteTruthBlock>("site", site_slots(rules)),
          blocks<MapPointBlock>("flag", flag_slots(rules))};
}

void write_objective_state(const State& state, const Setup& setup, RowWriter& row) {
  const auto point_of = [size = setup.world->terrain.size()](Vec3 place) {
    return MapPointBlock{place.x / size.x, place.z / size.y};
  };
  std::array<int, 2> points{};
  for (const Avatar& player : state.players)
    points.at(static_cast<int>(player.team)) += player.objectives.points;
  row.put(StandingBlock{share_of_round(to_seconds(state.tick), setup.rules),
                        share_of(points[0] - points[1], points[0] + points[1])});
  row.fill_from(state.players, RoleBlock::of<Avatar>);
  row.fill_from(state.sites, [&](const SiteState& site) {
    const auto scores_for = [&](int team) {
      return !state.targets.empty() && std::ranges::count(state.targets[team], site.site) > 0;
    };
    return SiteTruthBlock{point_of(setup.world->places.sites[site.site].position),
                          BannerBlock::of(site, Team::blue), scores_for(0), scores_for(1)};
  });
  row.fill_from(state.flags, [&](const Flag& flag) { return point_of(flag.position); });
}

}  // namespace holmgang::paintbol::encoded
