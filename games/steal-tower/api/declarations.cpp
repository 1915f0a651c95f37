#include "holmgang/engine/places.hpp"
#include "holmgang/steal_tower/player.hpp"

// The field lists of everything that agents meet.
namespace holmgang::steal_tower {

void Talents::fields(Fields& f) {
  f("speed", speed).unit("m/s");
  f("field_load", field_load).help("It picks up logs while it carries fewer than this");
  f("theft_load", theft_load).help("It steals until it carries this many");
}

void Storey::fields(Fields& f) {
  f("shape", shape);
  f("logs", logs).range(1, 24).help("In each layer");
  f("layers", layers).range(1, 100);
  f("width", width).range(0.5, 8).unit("m");
  f("twist", twist)
      .range(-180, 180)
      .unit("degrees")
      .help("Each layer is turned this far against the one below");
}

void Rules::fields(Fields& f) {
  f("level", level).range(1, 5).help("Chooses the tower, the time limit and the classes' speeds");
  f("tower", tower).at_most(50).help("Storeys from the ground up, each {shape, logs, layers, width, twist}");
  f("time_limit", time_limit).range(0.05, 36'000).unit("s").help("Game time after which the most logs win");
  f("logs", logs).range(1, 20).help("Spots for logs on the field, for each builder");
  f("log_return", log_return).range(0.1, 3600).unit("s").help("Mean time until a taken log reappears");
  f("unload_time", unload_time).range(0, 60).unit("s").help("At home, until the load is in the warehouse");
  f("steal_time", steal_time).range(0, 60).unit("s").help("At a rival's warehouse, until logs are stolen");
  f("lock_time", lock_time)
      .range(0, 3600)
      .unit("s")
      .help("After a theft, until that warehouse can be robbed again");
  f("boosters", boosters).range(0, 5).help("Spots for boosters, for each builder");
  f("booster_return", booster_return)
      .range(0.1, 3600)
      .unit("s")
      .help("Mean time until a taken booster reappears");
  f("boost", boost).range(1, 2.5).help("A booster multiplies speed by this");
  f("boost_time", boost_time).range(0, 600).unit("s").help("How long a booster lasts");
  f("trampolines", trampolines).range(0, 5).help("For each builder, as far as there are obstacles to jump");
  f("builder_load", builder_load).range(1, 20).help("Logs that a builder carries");
  f("thief_load", thief_load)
      .range(1, 20)
      .help("Logs that a thief carries from a warehouse; from the field, one");
  f("strongman_load", strongman_load).range(1, 20).help("Logs that a strongman carries");
  f("builder_speed", builder_speed).range(0.1, 15).unit("m/s").help("Speed of a builder");
  f("thief_speeds", thief_speeds)
      .range(0.1, 15)
      .at_most(most_builders - 1)
      .unit("m/s")
      .help("Speed of a thief among two to six builders");
  f("strongman_speeds", strongman_speeds)
      .range(0.1, 15)
      .at_most(most_builders - 1)
      .unit("m/s")
      .help("Speed of a strongman among two to six builders");
  f("thief_speed", thief_speed).range(0.1, 15).unit("m/s").help("One speed in place of thief_speeds");
  f("strongman_speed", strongman_speed)
      .range(0.1, 15)
      .unit("m/s")
      .help("One speed in place of strongman_speeds");
}

void Site::fields(Fields& f) {
  f("id", id);
  f("kind", kind);
  f("position", position);
}

void Trampoline::fields(Fields& f) {
  f("position", position);
  f("landing", landing);
}

void Briefing::fields(Fields& f) {
  f("seat", seat);
  f("map_size", map_size).unit("m");
  f("goal", goal).help("The logs that finish a tower");
  f("sites", sites).help("Every warehouse, and every spot for a log or booster");
  f("distances", distances)
      .unit("m")
      .help("Path lengths, from one site to another; 1e9 where none was found");
  f("trampolines", trampolines);
  f("talents", talents).help("By seat");
  f.added("partial_distances", partial_distances).unit("m").help("Those of partial paths, if any differs");
}

void SeenBuilder::fields(Fields& f) {
  f("seat", seat);
  f("class", kind);
  f("position", position);
  f("facing", facing).unit("degrees");
  f("action", action);
  f("load", load).help("Logs on its back");
  f("boost", boost).unit("s").help("Time left of a booster");
  f("warehouse", warehouse);
  f("stock", stock).help("Logs in its warehouse");
  f("lock", lock).unit("s").help("Until its warehouse can be robbed again");
}

void Tally::fields(Fields& f) {
  f("logs_picked", logs_picked).help("From the field");
  f("logs_stolen", logs_stolen).help("From rivals");
  f("logs_lost", logs_lost).help("To rivals");
  f("thefts", thefts).help("Warehouses robbed");
  f("deliveries", deliveries).help("Loads brought home");
  f("boosters", boosters).help("Boosters taken");
  f("jumps", jumps).help("Trampolines used");
}

void Observation::fields(Fields& f) {
  f("time", time).unit("s");
  f("builders", builders).help("By seat, this one included");
  f("logs", logs).help("Those that are there now");
  f("boosters", boosters).help("Those that are there now");
  f("destination", destination).help("Where this builder is heading");
  f("tally", tally);
  f("winner", winner).help("A seat, once the match is won");
}

void MoveTo::fields(Fields& f) {
  f.tag("do", "move_to", "Go to the nearest reachable point, by trampoline if that is shorter");
  f("x", x).required().unit("m");
  f("z", z).required().unit("m");
}

void Stop::fields(Fields& f) { f.tag("do", "stop", "Give up the destination; a jump is finished first"); }

void PathQuery::fields(Fields& f) {
  f.tag("ask", "path", "The way that move_to would take");
  on_any_map(f("to", to)).required();
  on_any_map(f("from", from)).help("By default the builder's position");
  f("partial", partial).help("Ends where one move_to would, which on a very large map may be on the way");
}

void LootQuery::fields(Fields& f) {
  f.tag("ask", "loot", "The logs that the builder would get from each warehouse now");
}

void Loot::fields(Fields& f) {
  f.tag("answer", "loot");
  f("logs", logs).help("By seat");
}

void Route::fields(Fields& f) {
  f.tag("answer", "path");
  f("points", points);
  f("length", length).unit("m");
  f("jumps", jumps);
  f.added("complete", complete).help("False if it stops short of the goal");
}

}  // namespace holmgang::steal_tower
