#include "rules/hauling.hpp"

#include <algorithm>

namespace holmgang::steal_tower {
namespace {

bool is_at(const Builder& builder, const Site& site, float reach) {
  return length_squared(builder.position - on_ground(site.position)) <= reach * reach && !builder.flight;
}

/// One of the seats for which `qualifies` holds, by lot if there are several.
std::optional<Seat> draw_claimant(State& state, const auto& qualifies) {
  std::optional<Seat> chosen;
  int claimants = 0;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    if (!qualifies(seat)) continue;
    ++claimants;
    if (claimants == 1 || state.random.below(claimants) == 0) chosen = seat;
  }
  return chosen;
}

/// The owner of the warehouse at which a builder has something to do.
std::optional<Seat> workplace(const Tick& tick, Seat seat) {
  const Builder& builder = tick.state.builders[seat];
  for (Seat owner = 0; owner < tick.state.seats(); ++owner) {
    const Builder& other = tick.state.builders[owner];
    if (!is_at(builder, tick.world().sites[other.home], warehouse_reach)) continue;
    if (owner == seat ? builder.load > 0 : loot(tick.state, tick.setup, seat, other) > 0) return owner;
  }
  return std::nullopt;
}

bool has_done(const Builder& builder, Seat owner, float seconds) {
  return builder.work && builder.work->owner == owner && builder.work->ticks >= ticks_in(seconds);
}

void unload(const Tick& tick, Seat seat) {
  Builder& builder = tick.state.builders[seat];
  tick.events.emplace_back(UnloadEvent{seat, builder.load});
  builder.stock += std::exchange(builder.load, 0);
  builder.work.reset();
  ++builder.tally.deliveries;
}

void rob(const Tick& tick, Seat seat, Seat owner) {
  Builder& thief = tick.state.builders[seat];
  Builder& victim = tick.state.builders[owner];
  const int logs = loot(tick.state, tick.setup, seat, victim);
  tick.events.emplace_back(TheftEvent{seat, owner, logs});
  victim.stock -= logs;
  victim.tally.logs_lost += logs;
  victim.locked_until = tick.state.tick + ticks_in(tick.rules().lock_time);
  thief.load += logs;
  thief.tally.logs_stolen += logs;
  ++thief.tally.thefts;
  thief.work.reset();
}

void take(const Tick& tick, Seat seat, const Site& site) {
  State& state = tick.state;
  Builder& builder = state.builders[seat];
  tick.events.emplace_back(PickUpEvent{seat, site.kind, site.position});
  state.returns[site.id] = state.tick + draw_return_delay(tick.rules(), site.kind, state.random);
  if (site.kind == SiteKind::log) {
    ++builder.load;
    ++builder.tally.logs_picked;
  } else {
    builder.boosted_until = state.tick + ticks_in(tick.rules().boost_time);
    ++builder.tally.boosters;
  }
}

}  // namespace

int loot(const State& state, const Setup& setup, Seat seat, const Builder& victim) {
  if (state.tick < victim.locked_until) return 0;
  const Talents talents = setup.rules.talents(setup.seats[seat].kind, state.seats());
  return std::clamp(talents.theft_load - state.builders[seat].load, 0, victim.stock);
}

void work_at_warehouses(const Tick& tick) {
  State& state = tick.state;
  bool anyone_works = false;
  for (Seat seat = 0; seat < state.seats(); ++seat) {
    std::optional<Work>& work = state.builders[seat].work;
    const std::optional<Seat> owner = workplace(tick, seat);
    work = owner ? std::optional(Work{*owner, work && work->owner == *owner ? work->ticks + 1 : 1})
                 : std::nullopt;
    anyone_works = anyone_works || owner;
  }
  for (Seat owner = 0; anyone_works && owner < state.seats(); ++owner) {
    if (has_done(state.builders[owner], owner, tick.rules().unload_time)) unload(tick, owner);
    if (state.builders[owner].stock >= tick.rules().goal()) continue;  // A finished tower is safe.
    const std::optional<Seat> thief = draw_claimant(state, [&](Seat seat) {
      return seat != owner && has_done(state.builders[seat], owner, tick.rules().steal_time);
    });
    if (thief) rob(tick, *thief, owner);
  }
}

void pick_up_items(const Tick& tick) {
  State& state = tick.state;
  for (const Site& site : tick.world().sites) {
    if (!state.has_item(site)) continue;
    const std::optional<Seat> taker = draw_claimant(state, [&](Seat seat) {
      const Builder& builder = state.builders[seat];
      return is_at(builder, site, item_reach) &&
             (site.kind == SiteKind::booster || builder.load < tick.talents(seat).field_load);
    });
    if (taker) take(tick, *taker, site);
  }
}

int draw_return_delay(const Rules& rules, SiteKind item, Random& random) {
  return ticks_in((item == SiteKind::log ? rules.log_return : rules.booster_return) *
                  random.uniform(0.5F, 1.5F));
}

}  // namespace holmgang::steal_tower
