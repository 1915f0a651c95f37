#include <algorithm>
#include <iterator>

#include "encoding/prospects.hpp"
#include "encoding/situation.hpp"
#include "holmgang/encoding/rows.hpp"

namespace holmgang::paintbol {
namespace encoded {
namespace {

struct AvatarBlock {
  bool playing = false;
  Pose pose;
  float lives = 0, grenades = 0, cooldown = 0;
  bool crouched = false, moving = false, aiming = false;

  void fields(Fields& f) {
    f("playing", playing);
    pose.fields(f);
    f("lives", lives);
    f("grenades", grenades);
    f("cooldown", cooldown);
    f("crouched", crouched);
    f("moving", moving);
    f("aiming", aiming);
  }
};

std::vector<FeatureGroup> state_groups(const Rules& rules, const Layout& layout,
                                       const EncoderOptions& options) {
  std::vector groups{blocks<MatchClock>("match"), blocks<AvatarBlock>("player", layout.seats())};
  if (options.objectives)
    std::ranges::move(objective_state_groups(rules, layout), std::back_inserter(groups));
  return groups;
}

class PaintBolEncoder final : public EncoderFor<PaintBol> {
 public:
  PaintBolEncoder(const Rules& rules, const Layout& layout, const EncoderOptions& options)
      : EncoderFor({.version = 1,
                    .options = to_value(ref_to(options)),
                    .observation = observation_groups(rules, options),
                    .actions = action_parts(rules, options),
                    .state = state_groups(rules, layout, options)}),
        options_(options) {}

  void observe(const Perspective<PaintBol>& seat, std::span<float> observation,
               std::span<std::uint8_t> mask) const override {
    const Situation now(seat, options_);
    write_observation(now, *seat.setup.world, encoding(), observation);
    write_choices(now, encoding(), mask);
  }

  void act(const Perspective<PaintBol>& seat, std::span<const int> choices) const override {
    if (seat.me.playing()) give_orders(Situation(seat, options_), choices);
  }

  void merits(const State& state, const Setup& setup, std::span<double> merits) const override {
    const auto points_of = [&](const Avatar& player) {
      return setup.rules.has_objectives() ? player.objectives.points : player.tally.hit_points;
    };
    std::array<double, 2> points{};
    for (const Avatar& player : state.players) points.at(static_cast<int>(player.team)) += points_of(player);
    if (options_.reward_prospects != 0) std::ranges::copy(prospects(state, setup), merits.begin());
    for (Seat seat = 0; seat < state.seats(); ++seat) {
      const Stats stats = PaintBol::stats(state, setup, seat);
      const Team foe = other_than(state.players[seat].team);
      const double of_enemies = points.at(static_cast<int>(foe)) / setup.rules.size_of(foe);
      merits[seat] = options_.reward_points * points_of(state.players[seat]) +
                     options_.reward_enemy_points * of_enemies +
                     options_.reward_life_taken * stats.lives_taken +
                     options_.reward_shot * state.players[seat].tally.shots_fired +
                     options_.reward_life_lost * (setup.rules.lives - stats.lives_left) +
                     options_.reward_capture * state.players[seat].objectives.zones_captured +
                     options_.reward_prospects * merits[seat];
    }
    options_.team.apply(setup.layout, state.ending, merits);
  }

  void survey(const State& state, const Setup& setup, std::span<float> numbers) const override {
    const Rules& rules = setup.rules;
    RowWriter row(encoding().state, numbers);
    row.put(MatchClock{share_of(to_seconds(state.tick), rules.time_limit)});
    row.fill_from(state.players, [&](const Avatar& player) {
      return AvatarBlock{
          .playing = player.playing(),
          .pose = Pose::of(on_ground(player.position), player.facing, setup.world->terrain.size()),
          .lives = share_of(player.lives, rules.lives),
          .grenades = share_of(player.grenades, rules.grenades),
          .cooldown = share_of(to_seconds(player.cooldown_ticks), rules.cooldown),
          .crouched = player.stance == Stance::crouched,
          .moving = player.journey.has_value(),
          .aiming = player.aim.has_value()};
    });
    if (options_.objectives) write_objective_state(state, setup, row);
  }

 private:
  EncoderOptions options_;
};

}  // namespace
}  // namespace encoded

void EncoderOptions::fields(Fields& f) {
  f("rays", rays).range(0, 360).help("In the fan across the field of view");
  f("enemy_slots", enemy_slots).range(1, 50).help("For the nearest enemies in sight");
  f("ally_slots", ally_slots).range(0, 50).help("For the nearest allies in sight");
  f("noise_slots", noise_slots).range(0, 50).help("For noises");
  f("report_slots", report_slots).range(0, 50).help("For the nearest enemies that messages tell of");
  f("noise_shortcuts", noise_shortcuts).help("Unmasks the choices that face or approach a noise");
  f.added("objectives", objectives)
      .help("In a team mode, adds sites, flags, command and orders. It is off in a deathmatch");
  reward_field(f, "reward_points", reward_points,
               "For each of its own hit_points, or in a team mode its points");
  reward_field(f, "reward_enemy_points", reward_enemy_points, "For each of those of the mean enemy");
  reward_field(f, "reward_life_taken", reward_life_taken, "For hitting an enemy, whatever that scores");
  reward_field(f, "reward_life_lost", reward_life_lost, "For being hit");
  team.fields(f);
  f.added("symbols_only", symbols_only)
      .help("Messages carry nothing but a symbol, and other players' items are not understood");
  f.added("cover", cover).help("Adds moves that hide from an enemy, and that go beside an object in a site");
  f.added("reward_prospects", reward_prospects)
      .range(-1e6, 1e6)
      .help("In zones and orders, for points that its team stands to gain. The end takes it all back");
  f.added("reward_capture", reward_capture).range(-1e6, 1e6).help("For each zone that it helps to capture");
  f.added("reward_shot", reward_shot).range(-1e6, 1e6).help("For each shot that it fires");
}

std::unique_ptr<EncoderFor<PaintBol>> PaintBol::encoder(const Rules& rules, const Layout& layout,
                                                        const EncoderOptions& options) {
  EncoderOptions in_force = options;
  in_force.objectives = options.objectives && rules.has_objectives();
  return std::make_unique<encoded::PaintBolEncoder>(rules, layout, in_force);
}

}  // namespace holmgang::paintbol
