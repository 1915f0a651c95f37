#include "holmgang/engine/places.hpp"
#include "holmgang/tanks/player.hpp"

// The field lists of everything that agents meet.
namespace holmgang::tanks {

void Rules::fields(Fields& f) {
  f("mode", mode).help("One tank against an enemy base, or two equal teams");
  f("time_limit", time_limit)
      .range(0.02, 36'000)
      .unit("s")
      .help("Then an assault is lost, and a duel goes to the team with more health");
  f("kills_to_win", kills_to_win).range(1, 10'000).help("For the player of an assault");
  f("endless", endless).help("An assault goes on until the player is destroyed");
  f("enemies", enemies).range(1, 20).help("The most that are alive at once in an assault");
  f("spawn_time", spawn_time).range(0.1, 600).unit("s").help("Between two tanks from the enemy base");
  f("team_size", team_size).range(1, most_team_size).help("Tanks on each side of a duel");
  f("turn_rate", turn_rate).range(5, 360).unit("degrees/s").help("Of every tank");
  f("shell_damage", shell_damage).range(0, 10'000).help("Health that a shell takes");
  f("shell_speed", shell_speed).range(1, 200).unit("m/s").help("Shells fly straight at this speed");
  f("shell_life", shell_life).range(0.1, 10).unit("s").help("How long a shell flies");
  f("missiles", missiles)
      .range(0, 100)
      .help("Of each tank; among an assault's enemies, only of the advanced");
  f("missile_damage", missile_damage).range(0, 10'000).help("Health that a missile takes");
  f("missile_speed", missile_speed).range(1, 50).unit("m/s").help("Along its curve");
  f("missile_life", missile_life).range(0.1, 60).unit("s").help("How long a missile flies");
  f("enemy_health", enemy_health).range(1, 10'000).help("Of an enemy, and of every tank in a duel");
  f("enemy_speed", enemy_speed).range(0.1, 20).unit("m/s").help("Of an enemy, and of every tank in a duel");
  f("enemy_reload", enemy_reload).range(0.1, 600).unit("s").help("Between an enemy's shells");
  f("enemy_repair", enemy_repair)
      .range(0, 10'000)
      .help("Health regained at a time by an enemy, and by every tank in a duel");
  f("enemy_repair_time", enemy_repair_time).range(0.1, 600).unit("s").help("Between those repairs");
  f("player_reload", player_reload).range(0.1, 600).unit("s").help("Between the player's shells");
  f("player_repair", player_repair).range(0, 10'000).help("Health regained at a time by the player");
  f("player_repair_time", player_repair_time).range(0.1, 600).unit("s").help("Between those repairs");
  f("duel_reload", duel_reload).range(0.1, 600).unit("s").help("Between a tank's shells in a duel");
  f("path_budget", path_budget).range(1, 1'000'000).help("Cells that all A* searches may expand in one tick");
}

void Briefing::fields(Fields& f) {
  f("seat", seat);
  f("team", team).help("In an assault the player is team 0");
  f("map_size", map_size).unit("m");
  f("bases", bases).help("Where the tanks of each team start; in a duel, dealt by lot");
}

void SeenTank::fields(Fields& f) {
  f("seat", seat);
  f("team", team);
  f("alive", alive);
  f("life", life).help("Counts the tanks that this seat has had");
  f("level", level);
  f("position", position).help("On the ground");
  f("facing", facing).unit("degrees").help("Of the hull and the gun");
  f("speed", speed).unit("m/s").help("Negative in reverse");
  f("health", health);
  f("full_health", full_health);
  f("missiles", missiles).help("Left to launch");
}

void SeenShell::fields(Fields& f) {
  f("id", id);
  f("seat", seat).help("Who fired it");
  f("position", position);
  f("velocity", velocity).unit("m/s");
}

void SeenMissile::fields(Fields& f) {
  f("id", id);
  f("seat", seat).help("Who launched it");
  f("target", target);
  f("position", position);
  f("velocity", velocity).unit("m/s");
}

void Tally::fields(Fields& f) {
  f("kills", kills).help("Tanks destroyed");
  f("deaths", deaths).help("Tanks lost");
  f("gold", gold).help("Earned by the player of an assault");
  f("shells_fired", shells_fired).help("Shells fired");
  f("shell_hits", shell_hits).help("Shells that hit a foe");
  f("missiles_launched", missiles_launched).help("Missiles launched");
  f("missile_hits", missile_hits).help("Missiles that hit a foe");
  f("missiles_downed", missiles_downed).help("Foes' missiles shot down");
  f("damage_dealt", damage_dealt).help("Health taken from foes");
  f("damage_taken", damage_taken).help("Health lost");
}

void Observation::fields(Fields& f) {
  f("time", time).unit("s");
  f("tanks", tanks).help("By seat, this one and the destroyed included");
  f("shells", shells).help("All in flight");
  f("missiles", missiles).help("All in flight");
  f("reload", reload).unit("s").help("Until this tank can fire");
  f("top_speed", top_speed).unit("m/s").help("Of this tank");
  f("hit_at", hit_at).unit("s").help("When this tank was last hit");
  f("post", post).help("A place in the field that was dealt to this tank");
  f("destination", destination).help("Of move_to, until the tank is there");
  f("experience", experience).help("Of this team: 10 for each shell and 50 for each missile that hit");
  f("tally", tally);
  f("winner", winner).help("A team, once the match is won");
}

void Drive::fields(Fields& f) {
  f.tag("do", "drive", "Hold the throttle and the steering; with neither, stop");
  f("throttle", throttle).range(-1, 1);
  f("steering", steering).range(-1, 1).help("Positive turns to greater bearings, which is right");
}

void Head::fields(Fields& f) {
  f.tag("do", "head", "Turn to a bearing by the shorter way, and hold it");
  f("bearing", bearing).required().range(-360, 360).unit("degrees");
  f("throttle", throttle).range(-1, 1);
}

void MoveTo::fields(Fields& f) {
  f.tag("do", "move_to", "Queue an A* search to the nearest reachable point, then follow its path");
  f("x", x).required().unit("m");
  f("z", z).required().unit("m");
}

void Fire::fields(Fields& f) { f.tag("do", "fire", "Fire one shell straight ahead"); }

void Trigger::fields(Fields& f) {
  f.tag("do", "trigger", "While it is held, the gun fires whenever it is loaded");
  f("held", held);
}

void Launch::fields(Fields& f) {
  f.tag("do", "launch", "Launch a homing missile");
  f("target", target).range(0, 99).help("A seat; by default the nearest foe");
}

void PathQuery::fields(Fields& f) {
  f.tag("ask", "path", "The way that move_to would take");
  on_any_map(f("to", to)).required();
  on_any_map(f("from", from)).help("By default the tank's position");
}

void LineQuery::fields(Fields& f) {
  f.tag("ask", "line", "Whether a shell or a tank can go straight to a point");
  on_any_map(f("to", to)).required();
  on_any_map(f("from", from)).help("By default the tank's position");
}

void GroundQuery::fields(Fields& f) {
  f.tag("ask", "ground", "The height of a point, and the nearest place that a tank can reach");
  on_any_map(f("x", x)).required().unit("m");
  on_any_map(f("z", z)).required().unit("m");
}

void LeadQuery::fields(Fields& f) {
  f.tag("ask", "lead", "The bearing at which a shell fired now would meet something that keeps its velocity");
  on_any_map(f("target", target)).required().unit("m");
  on_any_map(f("velocity", velocity)).unit("m/s");
}

void Route::fields(Fields& f) {
  f.tag("answer", "path");
  f("points", points).help("Without the start");
  f("length", length).unit("m");
}

void Line::fields(Fields& f) {
  f.tag("answer", "line");
  f("clear", clear).help("For a shell; tanks are not considered");
  f("drivable", drivable).help("For a tank; other tanks are not considered");
}

void Lead::fields(Fields& f) {
  f.tag("answer", "lead");
  f("bearing", bearing).unit("degrees");
}

void Ground::fields(Fields& f) {
  f.tag("answer", "ground");
  f("height", height).unit("m");
  f("nearest", nearest).help("The point itself if a tank can drive there, else one close by");
}

}  // namespace holmgang::tanks
