#include "scene.hpp"

namespace holmgang::steal_tower::test {
namespace {

std::shared_ptr<const World> world_of(const Plan& plan) {
  const Map& map = *plan.map;
  Arrangement arrangement{.trampolines = plan.trampolines};
  const auto add = [&](const std::vector<Vec2>& spots, SiteKind kind) {
    for (const Vec2 spot : spots)
      arrangement.sites.push_back({static_cast<int>(arrangement.sites.size()), kind, at_height(spot, 0)});
  };
  add(plan.homes, SiteKind::warehouse);
  add(plan.logs, SiteKind::log);
  add(plan.boosters, SiteKind::booster);
  arrangement.towers.resize(plan.homes.size());
  const auto ground = map.prepared<NavMesh>(
      "scene", [&] { return std::make_shared<const NavMesh>(map, builder_radius, MeshDetail::fine); });
  return std::make_shared<const World>(map, *ground, arrangement);
}

}  // namespace

Rules rules_with_goal(int logs) { return {.tower = {{.logs = 1, .layers = logs}}}; }

SharedMap open_ground() {
  static const auto map = std::make_shared<const Map>(Terrain::flat(100, 40), std::vector<Object>{});
  return map;
}

SharedMap walled_ground() {
  const Object wall{.kind = ObjectKind::wall, .position = {30, 0, 15}, .bearing = 90, .slab = {30, 2.5F, 1}};
  static const auto map = std::make_shared<const Map>(Terrain::flat(100, 40), std::vector{wall});
  return map;
}

struct Scene::Seated final : detail::SeatLink<Api> {
  Seated(Scene& whole, Seat seat, Seed seed)
      : scene(whole),
        told(StealTower::brief(whole.setup_, seat)),
        slot{.random = Random(derive_seed(seed, "agent", seat))} {}

  const Rules& rules() const override { return scene.setup_.rules; }
  const Briefing& briefing() const override { return told; }
  bool over() const override { return scene.state_.ending.has_value(); }
  std::vector<Action>& orders() override { return scene.pending_[told.seat]; }
  Answer ask(const Query& query) override {
    return StealTower::answer(scene.state_, scene.setup_, told.seat, query);
  }
  /// A test may change the state at any time, so only a bot's turn can reuse the view.
  const Observation& observe(Sensors /*sensors*/) override {
    if (!acting) StealTower::observe(scene.state_, scene.setup_, told.seat, view);
    return view;
  }

  Scene& scene;
  Briefing told;
  detail::AgentSlot slot;
  Observation view;
  bool acting = false;
  Script script;
  std::vector<std::string> reports;
};

Scene::Scene(const Plan& plan)
    : setup_{.rules = plan.rules,
             .layout = StealTower::layout(plan.rules, static_cast<int>(plan.homes.size())),
             .map = plan.map,
             .world = world_of(plan)},
      pending_(plan.homes.size()) {
  for (const Class kind : plan.classes) setup_.seats.push_back({kind});
  setup_.seats.resize(plan.homes.size());
  state_ = StealTower::start(setup_, derive_seed(plan.seed, "game"));
  for (Seat seat = 0; seat < state_.seats(); ++seat) {
    builder(seat).home = seat;
    builder(seat).position = plan.homes[seat];
    seats_.push_back(std::make_unique<Seated>(*this, seat, plan.seed));
  }
}

Scene::~Scene() = default;

Player Scene::me(Seat seat) { return {*seats_[seat], seats_[seat]->slot}; }
const std::string& Scene::report(Seat seat) const { return seats_[seat]->slot.state; }
const std::vector<std::string>& Scene::reports(Seat seat) const { return seats_[seat]->reports; }
void Scene::control(Seat seat, Script script) { seats_[seat]->script = std::move(script); }

std::vector<Vec2> Scene::pick_ups(Seat seat) const {
  std::vector<Vec2> spots;
  for (const PickUpEvent& event : events<PickUpEvent>()) {
    if (event.seat == seat) spots.push_back(on_ground(event.position));
  }
  return spots;
}

void Scene::run(float seconds) {
  for (int tick = 0; tick < ticks_in(seconds); ++tick) step();
}

bool Scene::run_until(float seconds, const std::function<bool()>& condition) {
  for (int tick = 0; tick < ticks_in(seconds); ++tick) {
    step();
    if (condition()) return true;
  }
  return false;
}

bool Scene::run_until_report(float seconds, Seat seat, const std::string& state) {
  return run_until(seconds, [&] { return report(seat) == state; });
}

void Scene::let_bots_act() {
  for (const auto& seated : seats_) {
    if (!seated->script) continue;
    seated->observe(Sensors::cheap);
    seated->acting = true;
    Player player(*seated, seated->slot);
    seated->script(player);
    seated->acting = false;
    if (seated->reports.empty() || seated->reports.back() != seated->slot.state)
      seated->reports.push_back(seated->slot.state);
  }
}

void Scene::step() {
  if (state_.ending) return;
  if (state_.tick % ticks_per_turn == 0) let_bots_act();
  StealTower::step(state_, setup_, pending_, events_);
  for (std::vector<Action>& orders : pending_) orders.clear();
  if (state_.ending) let_bots_act();
}

}  // namespace holmgang::steal_tower::test
