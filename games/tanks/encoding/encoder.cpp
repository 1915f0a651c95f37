#include <algorithm>

#include "encoding/features.hpp"
#include "holmgang/encoding/choices.hpp"
#include "rules/game.hpp"

namespace holmgang::tanks {
namespace encoded {
namespace {

/// Distances are shares of this many metres.
constexpr float horizon = 80;
constexpr float feeler_length = 5;
constexpr float widest_lead = 20;
constexpr float widest_miss = 5;
constexpr float fastest_model = models.back().speed;

enum class Part : std::uint8_t { drive, target, gun, missile };

/// Those from `stop` to `back_right` set the controls.
enum class Manoeuvre : std::uint8_t {
  carry_on,
  stop,
  left,
  right,
  ahead,
  ahead_left,
  ahead_right,
  back,
  back_left,
  back_right,
  face_target,
  charge_target,
  path_to_target
};
constexpr auto names_of(Manoeuvre /*unused*/) {
  return std::array{"carry_on",    "stop",          "left",          "right",     "ahead",
                    "ahead_left",  "ahead_right",   "back",          "back_left", "back_right",
                    "face_target", "charge_target", "path_to_target"};
}

std::vector<SeenTank> others_nearest_first(const Player& me, bool foes) {
  std::vector<SeenTank> others;
  for (const SeenTank& tank : me.tanks()) {
    if (tank.alive && tank.seat != me.id() && me.is_foe(tank) == foes) others.push_back(tank);
  }
  std::ranges::sort(others, {},
                    [&](const SeenTank& tank) { return std::pair(me.distance_to(tank), tank.seat); });
  return others;
}

/// The foes' shells or missiles.
template <class Shot>
std::vector<Shot> threats_nearest_first(const Player& me, std::vector<Shot> shots) {
  std::erase_if(shots, [&](const Shot& shot) { return me.tanks()[shot.seat].team == me.team(); });
  std::ranges::sort(shots, {}, [here = me.position()](const Shot& shot) {
    return std::pair(ground_distance(here, shot.position), shot.id);
  });
  return shots;
}

struct Menu {
  explicit Menu(Player& player) : me(player), foes(others_nearest_first(me, true)) {}

  bool offers(Part part, int choice) const {
    if (part == Part::drive) return static_cast<Manoeuvre>(choice) < Manoeuvre::face_target || !foes.empty();
    if (part == Part::target) return choice < std::ssize(foes);
    return part == Part::gun ? me.loaded() : me.can_launch();
  }

  void order(std::span<const int> choices) const {
    const auto manoeuvre = static_cast<Manoeuvre>(chosen(*this, choices, Part::drive));
    const int target = chosen(*this, choices, Part::target);
    if (manoeuvre == Manoeuvre::path_to_target) {
      me.move_to(foes[target].position);
    } else if (manoeuvre >= Manoeuvre::face_target) {
      me.head(me.lead(foes[target]), manoeuvre == Manoeuvre::charge_target ? 1 : 0);
    } else if (manoeuvre != Manoeuvre::carry_on) {
      constexpr std::array throttles{0.F, 1.F, -1.F};
      constexpr std::array steerings{0.F, -1.F, 1.F};
      const int controls = static_cast<int>(manoeuvre) - static_cast<int>(Manoeuvre::stop);
      me.drive(throttles.at(controls / 3), steerings.at(controls % 3));
    }
    if (chosen(*this, choices, Part::gun) != 0) me.fire();
    if (chosen(*this, choices, Part::missile) != 0) me.launch(foes[target].seat);
  }

  Player& me;
  std::vector<SeenTank> foes;
};

HullBlock hull_block(const Rules& rules, const SeenTank& tank) {
  if (!tank.alive) return {};
  return {true, share_of(tank.health, tank.full_health), tank.speed / fastest_model,
          share_of(tank.missiles, rules.missiles)};
}

MeBlock me_block(const Player& me, const Setup& setup) {
  const Observation& seen = me.observation();
  return {.hull = hull_block(setup.rules, me.self()),
          .clock = {share_of(me.time(), setup.rules.time_limit)},
          .player = is_player(setup, me.id()),
          .kills = share_of(seen.tally.kills, setup.rules.kills_to_win),
          .reload = share_of(seen.reload, build_of(setup, me.id()).reload),
          .on_path = me.moving(),
          .just_hit = seen.hit_at && seen.time - *seen.hit_at < 1};
}

RayBlock ray_block(const World& world, const SeenTank& self, Vec2 direction) {
  const std::optional<RayHit> hit =
      world.rays.cast(self.gun(), self.gun() + at_height(direction * horizon, 0));
  const Vec2 here = on_ground(self.position);
  return {hit ? hit->share : 1, world.drivable(here, here + direction * feeler_length)};
}

TankBlock tank_block(const Rules& rules, const Standpoint& here, const SeenTank& tank) {
  return {hull_block(rules, tank), here.place_of(tank.position), here.faced_by(tank.position, tank.facing),
          here.relative(tank.velocity()).right / fastest_model};
}

FoeBlock foe_block(const Player& me, const World& world, const Standpoint& here, const SeenTank& foe) {
  return {.tank = tank_block(me.rules(), here, foe),
          .lead = wrap_degrees(me.lead(foe) - me.facing()) / widest_lead,
          .in_range = me.distance_to(foe) < me.rules().shell_range(),
          .clear = world.rays.clear(me.self().gun(), foe.gun())};
}

ShotBlock shot_block(const Player& me, const Standpoint& here, Vec3 position, Vec3 velocity) {
  const float course = bearing_of(on_ground(velocity));
  return {true, here.place_of(position), here.faced_by(position, course),
          cross(heading(course), on_ground(me.position() - position)) / widest_miss};
}

Encoding encoding_for(const Layout& layout, const EncoderOptions& options) {
  ActionPart target{"target"};
  add_slots(target, "foe", options.foe_slots);
  return {.version = 1,
          .options = to_value(ref_to(options)),
          .turns_per_step = options.turns_per_step,
          .observation = {blocks<MeBlock>("me"), blocks<Place>("middle"),
                          blocks<RayBlock>("ray", options.rays), blocks<FoeBlock>("foe", options.foe_slots),
                          blocks<TankBlock>("ally", options.ally_slots),
                          blocks<ShotBlock>("shell", options.shell_slots),
                          blocks<ShotBlock>("missile", options.missile_slots)},
          .actions = {action_part<Manoeuvre>("drive"),
                      target,
                      {"gun", {"hold", "fire"}},
                      {"missile", {"hold", "launch"}}},
          .state = {blocks<MatchClock>("match"), blocks<PlacedTankBlock>("tank", layout.seats())}};
}

class TanksEncoder final : public EncoderFor<Tanks> {
 public:
  TanksEncoder(const Layout& layout, const EncoderOptions& options)
      : EncoderFor(encoding_for(layout, options)), options_(options) {}

  void observe(const Perspective<Tanks>& seat, std::span<float> observation,
               std::span<std::uint8_t> mask) const override {
    const Player& me = seat.me;
    const World& world = *seat.setup.world;
    RowWriter row(encoding().observation, observation);
    row.put(me_block(me, seat.setup));
    if (!me.self().alive) return;

    const Menu menu(seat.me);
    const Standpoint here(me.position(), me.facing(), horizon);
    const auto block_of_shot = [&](const auto& shot) {
      return shot_block(me, here, shot.position, shot.velocity);
    };
    row.put(here.place_of(at_height(world.terrain.size() / 2.F, 0)));
    row.fill(options_.rays, [&](std::size_t ray) {
      return ray_block(world, me.self(), heading(me.facing() + 360 * share_of(ray, options_.rays)));
    });
    row.fill_from(menu.foes, [&](const SeenTank& foe) { return foe_block(me, world, here, foe); });
    row.fill_from(others_nearest_first(me, false),
                  [&](const SeenTank& ally) { return tank_block(me.rules(), here, ally); });
    row.fill_from(threats_nearest_first(me, me.observation().shells), block_of_shot);
    row.fill_from(threats_nearest_first(me, me.observation().missiles), block_of_shot);
    write_mask<Part>(encoding(), menu, mask);
  }

  void act(const Perspective<Tanks>& seat, std::span<const int> choices) const override {
    Menu(seat.me).order(choices);
  }

  void merits(const State& state, const Setup& setup, std::span<double> merits) const override {
    for (Seat seat = 0; seat < state.seats(); ++seat) {
      const Tally& tally = state.tallies[seat];
      merits[seat] = options_.reward_damage_dealt * tally.damage_dealt +
                     options_.reward_damage_taken * tally.damage_taken + options_.reward_kill * tally.kills;
    }
    options_.team.apply(setup.layout, state.ending, merits);
  }

  void survey(const State& state, const Setup& setup, std::span<float> numbers) const override {
    Observation all;
    Tanks::observe(state, setup, 0, all);
    RowWriter row(encoding().state, numbers);
    row.put(MatchClock{share_of(all.time, setup.rules.time_limit)});
    row.fill_from(all.tanks, [&](const SeenTank& tank) {
      if (!tank.alive) return PlacedTankBlock{};
      return PlacedTankBlock{
          hull_block(setup.rules, tank),
          Pose::of(on_ground(tank.position), tank.facing, setup.world->terrain.size()),
          share_of(seconds_in(state.tanks[tank.seat].reload), build_of(setup, tank.seat).reload),
          state.missiles[tank.seat].flying};
    });
  }

 private:
  EncoderOptions options_;
};

}  // namespace
}  // namespace encoded

void EncoderOptions::fields(Fields& f) {
  f("turns_per_step", turns_per_step).range(1, 50).help("Turns of 0.1 s from one choice to the next");
  f("rays", rays).range(0, 360).help("In the fan all around the tank");
  f("foe_slots", foe_slots).range(1, 50).help("For the nearest foes");
  f("ally_slots", ally_slots).range(0, 50).help("For the nearest allies");
  f("shell_slots", shell_slots).range(0, 50).help("For the nearest of the foes' shells");
  f("missile_slots", missile_slots).range(0, 50).help("For the nearest of their missiles");
  reward_field(f, "reward_damage_dealt", reward_damage_dealt, "For each point of damage that it deals");
  reward_field(f, "reward_damage_taken", reward_damage_taken, "For each that it takes");
  reward_field(f, "reward_kill", reward_kill, "For each tank that it destroys");
  team.fields(f);
}

std::unique_ptr<EncoderFor<Tanks>> Tanks::encoder(const Rules& /*rules*/, const Layout& layout,
                                                  const EncoderOptions& options) {
  return std::make_unique<encoded::TanksEncoder>(layout, options);
}

}  // namespace holmgang::tanks
