#include <algorithm>

#include "encoding/features.hpp"
#include "holmgang/encoding/choices.hpp"
#include "rules/game.hpp"

namespace holmgang::steal_tower {
namespace encoded {
namespace {

/// Distances are shares of this many metres.
constexpr float field_width = 80;

enum class Part : std::uint8_t { go };

/// The slots of the logs follow, and then those of the rivals' warehouses.
enum class GoChoice : std::uint8_t { carry_on, stop, home, booster };
constexpr auto names_of(GoChoice /*unused*/) { return std::array{"carry_on", "stop", "home", "booster"}; }

std::vector<Site> nearest_sites(const Player& me, std::vector<Site> sites, std::size_t most) {
  std::ranges::sort(sites, {}, [here = me.position()](const Site& site) {
    return std::pair(ground_distance(here, site.position), site.id);
  });
  sites.resize(std::min(sites.size(), most));
  return sites;
}

/// Where a builder can go, in the order of the slots that its observation and its choices share.
struct Menu {
  Menu(Player& player, const EncoderOptions& options)
      : me(player),
        log_slots(options.log_slots),
        logs(nearest_sites(me, me.logs(), log_slots)),
        boosters(nearest_sites(me, me.boosters(), 1)),
        rivals(me.builders()) {
    rivals.erase(rivals.begin() + me.id());
    // By warehouse, so that a rival keeps its slot for the whole match.
    std::ranges::sort(rivals, {}, [&](const SeenBuilder& rival) {
      return std::pair(me.distance(me.home(), rival.warehouse), rival.warehouse.id);
    });
  }

  /// Null if the choice leads nowhere just now.
  const Site* site_for(int choice) const {
    const int slot = slot_in<GoChoice>(choice);
    if (slot >= log_slots) {
      const int rival = slot - log_slots;
      return rival < std::ssize(rivals) && me.talents().theft_load > 0 ? &rivals[rival].warehouse : nullptr;
    }
    if (slot >= 0) return slot < std::ssize(logs) && !me.full() ? &logs[slot] : nullptr;
    if (static_cast<GoChoice>(choice) == GoChoice::home) return &me.home();
    return static_cast<GoChoice>(choice) == GoChoice::booster && !boosters.empty() ? boosters.data()
                                                                                   : nullptr;
  }
  bool offers(Part /*part*/, int choice) const {
    return choice == static_cast<int>(GoChoice::stop) ? me.moving() : site_for(choice) != nullptr;
  }
  bool heads_for(const Site& site) const {
    const std::optional<Vec2>& destination = me.observation().destination;
    return destination && glm::distance(*destination, on_ground(site.position)) < 0.01F;
  }

  Player& me;
  int log_slots;
  std::vector<Site> logs, boosters;
  std::vector<SeenBuilder> rivals;
};

BuilderBlock builder_block(const Setup& setup, const SeenBuilder& builder) {
  const Rules& rules = setup.rules;
  const Talents talents = rules.talents(builder.kind, setup.layout.seats());
  return {.stock = share_of(builder.stock, rules.goal()),
          .load = share_of(builder.load, std::max(talents.field_load, talents.theft_load)),
          .boost = share_of(builder.boost, rules.boost_time),
          .lock = share_of(builder.lock, rules.lock_time),
          .thief = builder.kind == Class::thief,
          .strongman = builder.kind == Class::strongman,
          .unloading = builder.action == Activity::unload,
          .stealing = builder.action == Activity::steal};
}

SiteBlock site_block(const Menu& menu, const Standpoint& here, const Site& site) {
  const Route route = menu.me.path_to(site.position);
  float nearest_rival = field_width;
  for (const SeenBuilder& rival : menu.rivals)
    nearest_rival = std::min(nearest_rival, ground_distance(rival.position, site.position));
  return {.present = true,
          .place = here.place_of(site.position),
          .path = (route.complete ? route.length : no_path) / field_width,
          .path_home = menu.me.distance(site, menu.me.home()) / field_width,
          .nearest_rival = nearest_rival / field_width,
          .destination = menu.heads_for(site)};
}

Encoding encoding_for(const Rules& rules, const Layout& layout, const EncoderOptions& options) {
  ActionPart go = action_part<GoChoice>("go", "log", options.log_slots);
  add_slots(go, "warehouse", options.rival_slots);
  return {.version = 1,
          .options = to_value(ref_to(options)),
          .turns_per_step = options.turns_per_step,
          .observation = {blocks<MeBlock>("me"), blocks<SiteBlock>("home"), blocks<SiteBlock>("booster"),
                          blocks<SiteBlock>("log", options.log_slots),
                          blocks<SiteBlock>("warehouse", options.rival_slots),
                          blocks<RivalBlock>("rival", options.rival_slots)},
          .actions = {go},
          .state = {blocks<MatchClock>("match"), blocks<PlacedBuilderBlock>("builder", layout.seats()),
                    blocks<SpotBlock>("site", layout.seats() * (1 + rules.logs + rules.boosters))}};
}

class StealTowerEncoder final : public EncoderFor<StealTower> {
 public:
  StealTowerEncoder(const Rules& rules, const Layout& layout, const EncoderOptions& options)
      : EncoderFor(encoding_for(rules, layout, options)), options_(options) {}

  void observe(const Perspective<StealTower>& seat, std::span<float> observation,
               std::span<std::uint8_t> mask) const override {
    const Player& me = seat.me;
    const Menu menu(seat.me, options_);
    const Standpoint here(me.position(), me.self().facing, field_width);
    const auto block_of = [&](const Site& site) { return site_block(menu, here, site); };
    RowWriter row(encoding().observation, observation);
    row.put(MeBlock{.clock = {share_of(me.time(), me.rules().time_limit)},
                    .builder = builder_block(seat.setup, me.self()),
                    .full = me.full(),
                    .enough = me.load() >= me.needed(),
                    .moving = me.moving()});
    row.put(block_of(me.home()));
    row.fill_from(menu.boosters, block_of);
    row.fill_from(menu.logs, block_of);
    row.fill_from(menu.rivals, [&](const SeenBuilder& rival) { return block_of(rival.warehouse); });
    row.fill_from(menu.rivals, [&](const SeenBuilder& rival) {
      return RivalBlock{here.place_of(rival.position), builder_block(seat.setup, rival),
                        share_of(me.loot_at(rival), me.talents().theft_load)};
    });
    write_mask<Part>(encoding(), menu, mask);
  }

  void act(const Perspective<StealTower>& seat, std::span<const int> choices) const override {
    const Menu menu(seat.me, options_);
    const int choice = chosen(menu, choices, Part::go);
    if (choice == static_cast<int>(GoChoice::stop)) seat.me.stop();
    if (const Site* site = menu.site_for(choice); site != nullptr && !menu.heads_for(*site))
      seat.me.move_to(*site);
  }

  void merits(const State& state, const Setup& setup, std::span<double> merits) const override {
    for (Seat seat = 0; seat < state.seats(); ++seat) {
      int of_best_rival = 0;
      for (Seat rival = 0; rival < state.seats(); ++rival) {
        if (rival != seat) of_best_rival = std::max(of_best_rival, state.builders[rival].stock);
      }
      const Builder& builder = state.builders[seat];
      merits[seat] = options_.reward_stock * builder.stock + options_.reward_rival_stock * of_best_rival +
                     options_.reward_load * builder.load;
    }
    options_.team.apply(setup.layout, state.ending, merits);
  }

  void survey(const State& state, const Setup& setup, std::span<float> numbers) const override {
    Observation all;
    StealTower::observe(state, setup, 0, all);
    const Vec2 size = setup.world->terrain.size();
    RowWriter row(encoding().state, numbers);
    row.put(MatchClock{share_of(all.time, setup.rules.time_limit)});
    row.fill_from(all.builders, [&](const SeenBuilder& builder) {
      return PlacedBuilderBlock{Pose::of(on_ground(builder.position), builder.facing, size),
                                builder_block(setup, builder)};
    });
    row.fill_from(setup.world->sites, [&](const Site& dealt) {
      // The warehouses come first, and are put in the order of their owners' seats.
      const Site& site = dealt.kind == SiteKind::warehouse ? all.builders[dealt.id].warehouse : dealt;
      return SpotBlock{site.position.x / size.x, site.position.z / size.y, state.has_item(site)};
    });
  }

 private:
  EncoderOptions options_;
};

}  // namespace
}  // namespace encoded

void EncoderOptions::fields(Fields& f) {
  f("turns_per_step", turns_per_step).range(1, 50).help("Turns of 0.2 s from one choice to the next");
  f("log_slots", log_slots).range(1, 120).help("For the nearest logs");
  f("rival_slots", rival_slots)
      .range(0, most_builders - 1)
      .help("For the rivals with the nearest warehouses");
  reward_field(f, "reward_stock", reward_stock, "For each log in its warehouse");
  reward_field(f, "reward_rival_stock", reward_rival_stock, "For each log in that of its best rival");
  reward_field(f, "reward_load", reward_load, "For each log on its back");
  team.fields(f);
}

std::unique_ptr<EncoderFor<StealTower>> StealTower::encoder(const Rules& rules, const Layout& layout,
                                                            const EncoderOptions& options) {
  return std::make_unique<encoded::StealTowerEncoder>(rules, layout, options);
}

}  // namespace holmgang::steal_tower
