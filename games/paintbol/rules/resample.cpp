#include <algorithm>

#include "rules/aiming.hpp"
#include "rules/lives.hpp"
#include "rules/objectives.hpp"
#include "rules/sight.hpp"

namespace holmgang::paintbol {
namespace {

/// All that the viewer's eyes tell it. A hidden player may be put anywhere that leaves this the same.
std::uint64_t sight_signature(const State& state, const Setup& setup, Seat viewer) {
  struct Sight {
    std::vector<Seat> players;
    std::vector<HitChance> lines_of_fire;
    std::vector<SeenGrenade> grenades;
    std::vector<int> objects;

    void fields(Fields& f) {
      f("players", players);
      f("lines_of_fire", lines_of_fire);
      f("grenades", grenades);
      f("objects", objects);
    }
  } sight;
  if (!state.players[viewer].playing()) return 0;
  const Eye eye = eye_of(state.players[viewer], setup.rules);
  for (Seat other = 0; other < state.seats(); ++other) {
    if (!in_sight(state, setup, eye, viewer, other)) continue;
    sight.players.push_back(other);
    if (state.players[other].team == state.players[viewer].team) continue;
    for (const BodyPart part : {BodyPart::head, BodyPart::chest, BodyPart::legs}) {
      sight.lines_of_fire.push_back(hit_chance(state, setup, viewer, other, part));
    }
  }
  grenades_in_sight(state, setup, viewer, sight.grenades);
  PaintBol::objects_in_sight(state, setup, viewer, sight.objects);
  return hash_of(ref_to(sight));
}

/// Builds a state from what one seat knows, and chance. The seat knows what it senses and what it has done.
class Resampler {
 public:
  Resampler(State& state, const Setup& setup, Seat viewer)
      : state_(state), setup_(setup), viewer_(viewer), signature_(sight_signature(state, setup, viewer)) {
    for (Seat seat = 0; seat < state.seats(); ++seat) seen_.push_back(sees(state, setup, viewer, seat));
    std::vector<SiteState> sites;
    sense_objectives(state, setup, viewer, sites, seen_flags_);
  }

  void run() {
    state_.sounds.clear();
    redraw_grenades();
    remove_hidden_players();
    for (Seat seat = 0; seat < state_.seats(); ++seat) {
      if (seat != viewer_) redraw_player(seat);
    }
    keep_both_teams_in();
    for (Seat seat = 0; seat < state_.seats(); ++seat) {
      if (seat != viewer_ && state_.players[seat].status == Status::disabled) place(seat);
    }
    for (Seat seat = 0; seat < state_.seats(); ++seat) {
      if (seat != viewer_) redraw_aim(state_.players[seat]);
    }
    redraw_tallies();
    redraw_sightings();
    if (rules().has_objectives()) resample_objectives(state_, setup_, viewer_, seen_, seen_flags_);
  }

 private:
  Random& random() const { return state_.random; }
  const Rules& rules() const { return setup_.rules; }
  bool looks_the_same() const { return sight_signature(state_, setup_, viewer_) == signature_; }

  /// The viewer knows its own. Of the others, only those in sight remain.
  void redraw_grenades() {
    std::erase_if(state_.grenades, [&](const Grenade& grenade) {
      return grenade.thrower != viewer_ && !sees_grenade_at(state_, setup_, viewer_, grenade.position);
    });
    const auto is_own = [&](const Grenade& one) { return one.thrower == viewer_; };
    std::vector<Grenade> others;
    std::ranges::remove_copy_if(state_.grenades, std::back_inserter(others), is_own);
    std::erase_if(state_.grenades, std::not_fn(is_own));
    std::ranges::sort(others, {}, [](const Grenade& one) {
      return std::tuple(one.position.x, one.position.z, one.position.y, one.fuse_ticks.has_value());
    });
    for (Grenade& grenade : others) {
      const bool landed = grenade.fuse_ticks.has_value();
      grenade = {.thrower = (viewer_ + 1 + random().below(state_.seats() - 1)) % state_.seats(),
                 .position = grenade.position};
      if (landed) {
        grenade.fuse_ticks = 1 + random().below(to_ticks(rules().grenade_fuse));
      } else {
        const Vec2 direction = heading(random().direction());
        grenade.velocity = at_height(direction * random().uniform(0, rules().grenade_speed), 0);
      }
      state_.grenades.push_back(grenade);
    }
  }

  /// An unseen body can still hide something from the viewer. Such a one is sensed in that way, and stays.
  void remove_hidden_players() {
    std::vector<Seat> hidden;
    for (Seat seat = 0; seat < state_.seats(); ++seat) {
      if (seat != viewer_ && !seen_[seat] && state_.players[seat].playing()) hidden.push_back(seat);
    }
    for (const Seat seat : hidden) state_.players[seat].status = Status::disabled;
    if (looks_the_same()) return;
    for (const Seat seat : hidden) state_.players[seat].status = Status::playing;
    const auto is_removed = [&](Seat seat) {
      state_.players[seat].status = Status::disabled;
      if (looks_the_same()) return true;
      state_.players[seat].status = Status::playing;
      return false;
    };
    // One may hide another, and so can go only after it.
    while (std::erase_if(hidden, is_removed) > 0) {
    }
  }

  /// One that is not in play is left disabled or out.
  void redraw_player(Seat seat) {
    const Avatar before = state_.players[seat];
    Avatar& player = state_.players[seat] = {.team = before.team, .status = Status::disabled};
    const int most_lost =
        std::min(rules().lives - (before.playing() ? 1 : 0),
                 (state_.tick + to_ticks(rules().disabled_time)) / (to_ticks(rules().disabled_time) + 1));
    player.lives = rules().lives - random().below(most_lost + 1);
    player.grenades = rules().grenades - random().below(std::min(rules().grenades, state_.tick) + 1);
    player.cooldown_ticks = random().below(std::min(to_ticks(rules().cooldown), state_.tick) + 1);
    if (player.lives == 0) player.status = Status::out;
    if (!before.playing()) return;

    player.status = Status::playing;
    player.position = before.position;
    player.stance = before.stance;
    if (seen_[seat]) copy_looks(before, player);
  }

  void copy_looks(const Avatar& seen, Avatar& player) const {
    player.facing = seen.facing;
    player.deed = seen.deed;
    player.captain = seen.captain && seen.team == state_.players[viewer_].team;
    player.carries_flag = seen.carries_flag;
    player.shielded = seen.shielded;
    if (seen.activity() == Activity::aim) player.aim = HeldAim{};
    // An enemy's pace shows in the chance to hit it, whatever else it does.
    if (seen.team != state_.players[viewer_].team || (!seen.deed && !seen.aim))
      player.moved = player.loudest_steps = seen.moved;
    if (!player.moved) return;
    const Vec2 goal = setup_.world->navmesh.slide(
        on_ground(player.position),
        on_ground(player.position) + heading(player.facing) * random().uniform(1, 10));
    player.journey = Journey{.destination = goal, .pace = *player.moved, .waypoints = {goal}};
  }

  /// The match would have ended otherwise.
  void keep_both_teams_in() {
    for (Avatar& player : state_.players) {
      const auto is_still_in = [&](const Avatar& other) {
        return other.team == player.team && other.status != Status::out;
      };
      if (&player == &state_.players[viewer_] || std::ranges::any_of(state_.players, is_still_in)) continue;
      player.lives = 1;
      player.status = Status::disabled;
    }
  }

  /// Out of sight. One for which no such place is found comes back on the next tick.
  void place(Seat seat) {
    constexpr int attempts = 20;
    Avatar& player = state_.players[seat];
    for (int attempt = 0; attempt < attempts; ++attempt) {
      appear(state_, *setup_.world, seat, nullptr);
      if (player.playing() && looks_the_same()) return;
      player.status = Status::disabled;
    }
    player.disabled_ticks = 1;
  }

  /// At the enemy that it most nearly faces.
  void redraw_aim(Avatar& player) const {
    if (!player.aim) return;
    const auto turn_to = [&](const Avatar& other) {
      return std::tuple(other.team == player.team, !other.playing(),
                        std::abs(wrap_degrees(bearing(player.position, other.position) - player.facing)));
    };
    player.aim->target =
        static_cast<Seat>(std::ranges::min_element(state_.players, {}, turn_to) - state_.players.begin());
    player.aim->ticks = random().below(ticks_per_second);
  }

  /// Each lost life goes to an enemy's shot. The viewer knows how often it has fired, but not what it hit.
  void redraw_tallies() {
    Tally& own = state_.players[viewer_].tally;
    own = {.shots_fired = own.shots_fired};
    for (const Avatar& victim : state_.players) {
      const Team foe = other_than(victim.team);
      for (int lost = victim.lives; lost < rules().lives; ++lost) {
        const Seat shooter = rules().first_seat_of(foe) + random().below(rules().size_of(foe));
        Tally& tally = state_.players[shooter].tally;
        if (shooter != viewer_) tally.shots_fired += 1 + random().below(3);
        if (tally.shot_hits == tally.shots_fired) continue;
        ++tally.shot_hits;
        if (!rules().has_objectives()) ++tally.hit_points;
      }
    }
  }

  /// As if the others had seen at the last turn what they see now.
  void redraw_sightings() {
    std::vector<int> own = state_.players[viewer_].last_saw;
    for (Avatar& player : state_.players) player.last_saw.assign(state_.players.size(), Avatar::never);
    record_sightings(state_, setup_);
    const int last_turn = state_.tick - state_.tick % ticks_per_turn;
    for (Avatar& player : state_.players) std::ranges::replace(player.last_saw, state_.tick, last_turn);
    state_.players[viewer_].last_saw = std::move(own);
  }

  State& state_;
  const Setup& setup_;
  Seat viewer_;
  std::uint64_t signature_;
  std::vector<bool> seen_;  ///< By seat.
  std::vector<SeenFlag> seen_flags_;
};

}  // namespace

void PaintBol::resample_hidden(State& state, const Setup& setup, Seat seat, Random& random) {
  state.random = Random(random.bits());
  Resampler(state, setup, seat).run();
}

}  // namespace holmgang::paintbol
