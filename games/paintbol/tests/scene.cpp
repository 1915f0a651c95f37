#include "scene.hpp"

#include <algorithm>
#include <cmath>

#include "rules/sight.hpp"

namespace holmgang::paintbol::test {

Object tree(float x, float z, float radius) {
  return {.kind = ObjectKind::tree, .position = {x, 0, z}, .trunk = {6, radius, radius}, .crown = {2, 1, 1}};
}

Object bush(float x, float z) {
  return {.kind = ObjectKind::bush, .position = {x, 0, z}, .crown = {3, 2, 2}};
}

Object low_wall(float x, float z, float length) {
  return {.kind = ObjectKind::log, .position = {x, 0, z}, .bearing = 90, .trunk = {length, 0.8F, 0.8F}};
}

void add_ridge(Terrain& terrain, float x, float height) {
  for (int row = 0; row <= terrain.rows; ++row) {
    for (int column = 0; column <= terrain.columns; ++column) {
      const float from_crest = std::abs(static_cast<float>(column) * terrain.cell_size - x);
      terrain.heights[terrain.vertex(column, row)] += std::max(0.F, height - from_crest / 2);
    }
  }
}

void add_lake(Terrain& terrain, Vec2 low, Vec2 high) {
  for (int row = 0; row < terrain.rows; ++row) {
    for (int column = 0; column < terrain.columns; ++column) {
      const Vec2 centre = (Vec2(column, row) + 0.5F) * terrain.cell_size;
      if (centre.x > low.x && centre.x < high.x && centre.y > low.y && centre.y < high.y)
        terrain.water[terrain.cell(column, row)] = Water::lake;
    }
  }
}

SharedMap map_of(Terrain terrain, std::vector<Object> objects) {
  return std::make_shared<const Map>(std::move(terrain), std::move(objects));
}

Terrain field_terrain() { return Terrain::flat(100, 40); }

SharedMap field(std::vector<Object> objects) {
  if (!objects.empty()) return map_of(field_terrain(), std::move(objects));
  static const SharedMap bare = map_of(field_terrain());
  return bare;
}

struct Scene::Seated final : detail::SeatLink<Api> {
  Seated(Scene& whole, Seat seat, Seed seed)
      : scene(whole),
        told(PaintBol::brief(whole.setup_, seat)),
        slot{.random = Random(derive_seed(seed, "agent", seat))} {}

  const Rules& rules() const override { return scene.setup_.rules; }
  const Briefing& briefing() const override { return told; }
  bool over() const override { return false; }  // A scene may hold one team, and plays on.
  std::vector<Action>& orders() override { return scene.pending_[told.seat]; }
  Answer ask(const Query& query) override {
    return PaintBol::answer(scene.state_, scene.setup_, told.seat, query);
  }
  const Observation& observe(Sensors sensors) override {
    if (!filled) {
      PaintBol::observe(scene.state_, scene.setup_, told.seat, view);
      filled = Sensors::cheap;
    }
    if (sensors == Sensors::all && filled != Sensors::all) {
      PaintBol::observe_costly(scene.state_, scene.setup_, told.seat, view);
      filled = Sensors::all;
    }
    return view;
  }

  Scene& scene;
  Briefing told;
  detail::AgentSlot slot;
  Observation view;
  std::optional<Sensors> filled;
  Script script;
  std::vector<Action> past_orders;
  std::vector<std::string> reports;
};

Scene::Scene(const std::vector<Spot>& blue, const std::vector<Spot>& red, const Rules& rules, SharedMap map,
             Seed seed)
    : setup_{.rules = rules, .layout = PaintBol::layout(rules, 2), .map = std::move(map)},
      pending_(blue.size() + red.size()) {
  setup_.layout.team_of_seat.assign(blue.size(), 0);
  setup_.layout.team_of_seat.resize(pending_.size(), 1);
  setup_.seats.resize(pending_.size());
  setup_.rules.navigation = Navigation::quick;  // As in a new match.
  setup_.world = PaintBol::prepare(setup_);
  state_ = PaintBol::start(setup_, derive_seed(seed, "game"));

  std::vector<Spot> spots = blue;
  spots.insert(spots.end(), red.begin(), red.end());
  for (Seat seat = 0; seat < state_.seats(); ++seat) {
    seats_.push_back(std::make_unique<Seated>(*this, seat, seed));
    place(seat, spots[seat]);
  }
}

Scene::~Scene() = default;

Player Scene::me(Seat seat) { return {*seats_[seat], seats_[seat]->slot}; }
const detail::AgentSlot& Scene::slot(Seat seat) const { return seats_[seat]->slot; }
const std::vector<std::string>& Scene::reports(Seat seat) const { return seats_[seat]->reports; }
const std::vector<Action>& Scene::past_orders(Seat seat) const { return seats_[seat]->past_orders; }

bool Scene::sees(Seat viewer, Seat target) {
  return std::ranges::count(me(viewer).seen_players(), target, &SeenPlayer::id) > 0;
}

SeenPlayer Scene::seen(Seat viewer, Seat target) {
  std::vector<SeenPlayer> players = me(viewer).seen_players();
  std::erase_if(players, [&](const SeenPlayer& player) { return player.id != target; });
  return only(players);
}

std::vector<Seat> Scene::victims() const {
  std::vector<Seat> seats;
  for (const HitEvent& hit : hits()) seats.push_back(hit.victim);
  return seats;
}

Avatar& Scene::avatar(Seat seat) {
  forget_views();
  return state_.players[seat];
}

void Scene::place(Seat seat, Spot spot) {
  Avatar& placed = avatar(seat);
  placed.position = setup_.map->terrain().surface_at({spot.x, spot.z});
  placed.facing = spot.facing;
  for (Avatar& player : state_.players) {
    std::ranges::replace(player.last_saw, state_.tick, Avatar::never);
    if (player.aim && player.aim->target == seat) player.aim.reset();
  }
  record_sightings(state_, setup_);
}

void Scene::set_options(Seat seat, SeatOptions options) {
  setup_.seats[seat] = options;
  seats_[seat]->told = PaintBol::brief(setup_, seat);
}

void Scene::plant_grenade(Seat thrower, float x, float z, float seconds) {
  state_.grenades.push_back({.thrower = thrower,
                             .position = setup_.map->terrain().surface_at({x, z}),
                             .fuse_ticks = to_ticks(seconds)});
  forget_views();
}

void Scene::rewind(const State& state) {
  const Random random = state_.random;
  state_ = state;
  state_.random = random;
  events_.clear();
  for (const auto& seated : seats_) {
    seated->orders().clear();
    seated->past_orders.clear();
    seated->reports.clear();
  }
  forget_views();
}

void Scene::control(Seat seat, Script script) { seats_[seat]->script = std::move(script); }

void Scene::run(float seconds) {
  for (int tick = 0; tick < to_ticks(seconds); ++tick) step();
}

bool Scene::run_until(float seconds, const std::function<bool()>& condition) {
  for (int tick = 0; tick < to_ticks(seconds); ++tick) {
    step();
    if (condition()) return true;
  }
  return false;
}

void Scene::step() {
  for (Seat seat = 0; state_.at_turn() && seat < state_.seats(); ++seat) {
    Seated& seated = *seats_[seat];
    if (!seated.script || !PaintBol::active(state_, seat)) continue;
    Player player = me(seat);
    seated.script(player);
    seated.reports.push_back(seated.slot.state);
  }
  PaintBol::step(state_, setup_, pending_, events_);
  for (const auto& seated : seats_) {
    for (Action& action : seated->orders()) seated->past_orders.push_back(std::move(action));
    seated->orders().clear();
  }
  forget_views();
}

void Scene::forget_views() {
  for (const auto& seated : seats_) seated->filled.reset();
}

void fire(Scene& scene, Seat shooter, Seat target, BodyPart part) {
  for (const Action& action : {Action(Aim{target, part}), Action(Shoot{})}) {
    if (const Verdict verdict = scene.me(shooter).order(action); !verdict)
      throw std::logic_error(verdict.reason());
  }
}

std::string reason_of(const Answer& answer) {
  const auto* refusal = std::get_if<Refusal>(&answer);
  return refusal == nullptr ? "(answered)" : refusal->reason;
}

std::vector<std::string> keys_of(const Value& value) {
  std::vector<std::string> keys;
  for (const Value::Member& member : value.object()) keys.push_back(member.key);
  return keys;
}

}  // namespace holmgang::paintbol::test
