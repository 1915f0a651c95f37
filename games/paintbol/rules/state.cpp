#include "rules/state.hpp"

// The ranges are what a saved state is held to.
namespace holmgang::paintbol {
namespace {

constexpr double farthest_saved = 100'000;
constexpr double largest_saved_count = 1e8;

}  // namespace

Activity activity_of(Pace pace) {
  if (pace == Pace::run) return Activity::run;
  return pace == Pace::walk ? Activity::walk : Activity::crouch;
}

Activity Avatar::activity() const {
  if (deed) return *deed;
  if (aim) return Activity::aim;
  return moved ? activity_of(*moved) : Activity::idle;
}

void Journey::fields(Fields& f) {
  f("destination", destination);
  f("pace", pace);
  f("waypoints", waypoints);
  f("planned_to_end", planned_to_end);
  f("hindrance", hindrance);
}

void HeldAim::fields(Fields& f) {
  f("target", target);
  f("part", part);
  f("ticks", ticks).range(0, largest_saved_count);
}

void Tally::fields(Fields& f) {
  f("hit_points", hit_points).help("Points for lives taken, less one for each ally");
  f("shots_fired", shots_fired).help("Shots fired");
  f("shot_hits", shot_hits).help("Enemies hit by shots");
  f("melee_hits", melee_hits).help("Enemies hit in melee");
  f("grenade_hits", grenade_hits).help("Enemies hit by grenades");
  f("stealth_hits", stealth_hits).help("Enemies hit who had not seen the attacker");
  f("headshots", headshots).help("Shots aimed at the head that struck it");
  f("multi_kills", multi_kills).help("Attacks that hit several enemies");
  f("friendly_fire", friendly_fire).help("Hits on allies or oneself");
}

void Avatar::fields(Fields& f) {
  f("team", team);
  f("status", status);
  f("position", position);
  f("facing", facing);
  f("stance", stance);
  f("journey", journey);
  f("aim", aim);
  f("lives", lives).range(0, largest_saved_count);
  f("grenades", grenades).range(0, largest_saved_count);
  f("cooldown_ticks", cooldown_ticks).range(0, largest_saved_count);
  f("disabled_ticks", disabled_ticks).range(0, largest_saved_count);
  f("moved", moved);
  f("loudest_steps", loudest_steps);
  f("deed", deed);
  f("last_saw", last_saw).range(never, largest_saved_count);
  f("noises", noises);
  f("messages", messages);
  f("tally", tally).range(-1e30, 1e30);
}

void Grenade::fields(Fields& f) {
  f("thrower", thrower);
  f("position", position);
  f("velocity", velocity);
  f("dropping", dropping);
  f("fuse_ticks", fuse_ticks).range(1, largest_saved_count);
}

void Sound::fields(Fields& f) {
  f("seat", seat);
  f("action", action);
  f("position", position);
  f("reach", reach);
}

void State::fields(Fields& f) {
  f("tick", tick).range(0, largest_saved_count);
  f("random", random);
  f("players", players).range(-farthest_saved, farthest_saved);
  f("grenades", grenades).range(-farthest_saved, farthest_saved);
  f("sounds", sounds).range(-farthest_saved, farthest_saved);
  f("ending", ending);
}

}  // namespace holmgang::paintbol
