#include <algorithm>

#include "rules/hauling.hpp"
#include "rules/movement.hpp"

// What agents and viewers are shown, and what they are not.
namespace holmgang::steal_tower {
namespace {

Activity activity_of(const Builder& builder, Seat seat) {
  if (builder.flight) return Activity::jump;
  if (builder.work) return builder.work->owner == seat ? Activity::unload : Activity::steal;
  return builder.moved ? Activity::run : Activity::idle;
}

SeenBuilder seen_builder(const State& state, const Setup& setup, Seat seat) {
  const Builder& builder = state.builders[seat];
  return {.seat = seat,
          .kind = setup.seats[seat].kind,
          .position = position_of(builder, setup.world->terrain),
          .facing = builder.facing,
          .action = activity_of(builder, seat),
          .load = builder.load,
          .boost = seconds_in(std::max(0, builder.boosted_until - state.tick)),
          .warehouse = setup.world->sites[builder.home],
          .stock = builder.stock,
          .lock = seconds_in(std::max(0, builder.locked_until - state.tick))};
}

std::vector<Trampoline> trampolines_of(const World& world) {
  std::vector<Trampoline> trampolines;
  trampolines.reserve(world.trampolines.size());
  for (const Link& link : world.trampolines)
    trampolines.push_back({world.terrain.surface_at(link.from), world.terrain.surface_at(link.to)});
  return trampolines;
}

std::vector<Talents> talents_by_seat(const Setup& setup) {
  std::vector<Talents> talents;
  talents.reserve(setup.seats.size());
  for (const SeatOptions& options : setup.seats)
    talents.push_back(setup.rules.talents(options.kind, setup.layout.seats()));
  return talents;
}

}  // namespace

Value::Object StealTower::constants() {
  return {{"warehouse_reach", warehouse_reach}, {"jump_height", jump_height}};
}

Briefing StealTower::brief(const Setup& setup, Seat seat) {
  const World& world = *setup.world;
  return {seat,
          world.terrain.size(),
          setup.rules.goal(),
          world.sites,
          world.distances,
          trampolines_of(world),
          talents_by_seat(setup),
          world.partial_distances};
}

void StealTower::observe(const State& state, const Setup& setup, Seat seat, Observation& observation) {
  observation.time = seconds_in(state.tick);
  observation.builders.resize(state.seats());
  for (Seat other = 0; other < state.seats(); ++other)
    observation.builders[other] = seen_builder(state, setup, other);
  observation.logs.clear();
  observation.boosters.clear();
  for (const Site& site : setup.world->sites) {
    if (state.has_item(site))
      (site.kind == SiteKind::log ? observation.logs : observation.boosters).push_back(site);
  }
  observation.destination = state.builders[seat].destination;
  observation.tally = state.builders[seat].tally;
  observation.winner = state.ending ? state.ending->winner : std::nullopt;
}

Answer StealTower::answer(const State& state, const Setup& setup, Seat seat, const Query& query) {
  const Builder& builder = state.builders[seat];
  if (const auto* path = std::get_if<PathQuery>(&query)) return route_of(builder, *setup.world, *path);
  Loot answer;
  for (const Builder& owner : state.builders)
    answer.logs.push_back(&owner == &builder ? 0 : loot(state, setup, seat, owner));
  return answer;
}

Scenery StealTower::scenery(const Setup& setup) {
  const World& world = *setup.world;
  return {world.sites, trampolines_of(world), world.towers, beams_of(setup.rules.tower),
          talents_by_seat(setup)};
}

Frame StealTower::frame(const State& state, const Setup& setup, std::optional<Seat> seat) {
  Frame frame;
  for (Seat other = 0; other < state.seats(); ++other) {
    frame.players.push_back({seen_builder(state, setup, other)});
    if (!seat || seat == other) frame.players.back().destination = state.builders[other].destination;
  }
  for (const Site& site : setup.world->sites) {
    if (state.has_item(site)) frame.items.push_back(site.id);
  }
  return frame;
}

void StealTower::resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
  const World& world = *setup.world;
  state.random = Random(random.bits());
  for (const Site& site : world.sites) {
    if (state.returns[site.id] <= state.tick) continue;
    state.returns[site.id] = state.tick + 1 + random.below(draw_return_delay(setup.rules, site.kind, random));
  }
  for (Seat rival = 0; rival < state.seats(); ++rival) {
    if (rival == seat) continue;
    const Vec3 goal = world.sites[random.below(static_cast<int>(world.sites.size()))].position;
    take_order(state.builders[rival], world, Stop{});  // Or a true way to the same goal would be kept.
    take_order(state.builders[rival], world, MoveTo{goal.x, goal.z});
  }
}

}  // namespace holmgang::steal_tower
