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

void ObjectiveTally::fields(Fields& f) {
  const auto count = [&](const char* name, int& member, const char* help) {
    f.added(name, member).range(0, largest_saved_count).help(help);
  };
  count("objective_points", points, "Its score in a team mode");
  count("zones_captured", zones_captured, "Captures that it took part in");
  count("flags_grabbed", flags_grabbed, "From the enemy's stand");
  count("flags_captured", flags_captured, "Brought home");
  count("flags_returned", flags_returned, "Its own, found where it was dropped");
  count("commands_taken", commands_taken, "Times that it took over as the captain");
  count("sites_denied", sites_denied, "Those that it denied which were the enemy's");
  count("messages_sent", messages_sent, "All that it said, which only the team modes count");
  count("messages_overheard", messages_overheard, "Those of its messages that an enemy got");
}

void Vacancy::fields(Fields& f) {
  f("deposed", deposed);
  f("ticks_left", ticks_left).range(0, largest_saved_count);
}

void Flag::fields(Fields& f) {
  f("position", position);
  f("return_ticks", return_ticks).range(1, largest_saved_count);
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
  f.added("objectives", objectives).range(0, largest_saved_count);
  f.added("captain", captain);
  f.added("carries_flag", carries_flag);
  f.added("shielded", shielded);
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
  f.added("sites", sites);
  f.added("keepers", keepers);
  f.added("flags", flags).range(-farthest_saved, farthest_saved);
  f.added("targets", targets);
  f.added("vacancies", vacancies);
  f.added("have_denied", have_denied).at_most(2);
}

}  // namespace holmgang::paintbol
