#include "holmgang/engine/places.hpp"
#include "holmgang/paintbol/player.hpp"

// The field lists of everything that agents meet.
namespace holmgang::paintbol {
namespace {

constexpr const char* bearing_help = "0 is along +x, 90 along +z";

}  // namespace

void Rules::fields(Fields& f) {
  f("team_size", team_size).range(1, 50).help("Players in each team");
  f("time_limit", time_limit).range(0.1, 36'000).unit("s").help("Game time after which the score decides");
  f("lives", lives).range(1, 1000).help("Lives of each player");
  f("grenades", grenades).range(0, 1000).help("Grenades of each player");
  f("disabled_time", disabled_time).range(0.1, 600).unit("s").help("From a hit until the player reappears");
  f("run_speed", run_speed).range(0.1, 20).unit("m/s").help("Speed when running");
  f("walk_speed", walk_speed).range(0.1, 20).unit("m/s").help("Speed when walking");
  f("crouch_speed", crouch_speed).range(0.1, 20).unit("m/s").help("Speed when crouched");
  f("sight_range", sight_range).range(1, 500).unit("m").help("Radius of the sector of sight");
  f("field_of_view", field_of_view).range(1, 360).unit("degrees").help("Angle of the sector of sight");
  f("cooldown", cooldown).range(0, 60).unit("s").help("After a shot or melee, until the next of either");
  f("shot_spread", shot_spread)
      .range(0, 10)
      .unit("degrees")
      .help("Deviation of a fully aimed shot, both standing still");
  f("melee_range", melee_range).range(0, 20).unit("m").help("Reach of a melee attack");
  f("melee_arc", melee_arc).range(1, 360).unit("degrees").help("Angle of a melee attack");
  f("grenade_speed", grenade_speed).range(1, 100).unit("m/s").help("Speed of a throw at full force");
  f("grenade_fuse", grenade_fuse).range(0.1, 60).unit("s").help("From landing until the burst");
  f("grenade_radius", grenade_radius).range(0, 100).unit("m").help("Reach of a burst");
  f("stealth_time", stealth_time)
      .range(0, 600)
      .unit("s")
      .help("A hit is stealthy if the attacker was unseen this long");
  f("multi_hit_factor", multi_hit_factor)
      .range(0, 100)
      .help("Hitting n > 1 enemies multiplies points by factor * n^power");
  f("multi_hit_power", multi_hit_power).range(0, 5).help("The power in that multiplier");
  f("map_knowledge", map_knowledge).help("What agents may ask about the map");
  f("hearing", hearing).help("Whether noises are heard");
  f("talk", talk).help("Whether players can communicate");
  f("overhearing", overhearing).help("Whether enemies understand talk, or only hear its noise");
  f("talk_range", talk_range).range(0, 3000).unit("m").help("Greatest range of a message");
  f("vocabulary", vocabulary).range(0, 65'536).help("Symbols that a message may choose up to eight from");
  f.added("mode", mode)
      .help("The team modes change other defaults, which describe shows with --set mode=NAME");
  f.added("voices", voices).help("Whether players know an ally's voice, and so an enemy's for a stranger's");
  f.added("concealed_beyond", concealed_beyond)
      .range(0, 500)
      .unit("m")
      .help("From further off, enemies do not see a player who crouches still beside an object");
  f.added("site_radius", site_radius).range(2, 50).unit("m").help("Of each site in the team modes");
  f.added("base_radius", base_radius).range(5, 50).unit("m").help("Within which players start and reappear");
  f.added("zones", zones).range(1, 15).help("Sites in the mode zones");
  f.added("rich_zones", rich_zones).range(0, 15).help("Those of them that score more, drawn anew each round");
  f.added("rich_worth", rich_worth).range(1, 100).help("Points a second for a rich zone; any other gives 1");
  f.added("capture_time", capture_time)
      .range(0.1, 600)
      .unit("s")
      .help("For one player in the open to capture a zone");
  f.added("carrier_speed", carrier_speed).range(0.1, 20).unit("m/s").help("Greatest speed with a flag");
  f.added("escorted_speed", escorted_speed).range(0.1, 20).unit("m/s").help("The same with an ally near");
  f.added("escort_range", escort_range).range(0, 500).unit("m").help("How near that is");
  f.added("flag_return_time", flag_return_time)
      .range(0.1, 600)
      .unit("s")
      .help("Until a dropped flag goes back to its stand");
  f.added("round_time", round_time)
      .range(5, 36'000)
      .unit("s")
      .help("From one draw of the rich zones, or of the sites that score in orders, to the next");
  f.added("vacancy_time", vacancy_time)
      .range(0.1, 600)
      .unit("s")
      .help("In orders, until the first seat gets a command that nobody has taken");
  f.added("navigation", navigation)
      .help("Which navmesh to use; coarse is slower, and plays a seed as Holmgang 0.1 did");
  f.added("red_team_size", red_team_size).range(1, 50).help("Players in the red team, if not team_size");
  f.added("captain_speed", captain_speed)
      .range(0, 20)
      .unit("m/s")
      .help("Greatest speed of a captain; at 0 it can lead only by talk");
}

void SeatOptions::fields(Fields& f) {
  f.added("mute", mute).help("Its messages are refused");
  f.added("deaf", deaf).help("It gets no noises and no messages");
  f.added("overhears", overhears).help("Whether it understands enemies' talk, or only hears its noise");
  f.added("audible", audible)
      .help("Whether its talk reaches anyone; if not, its messages are still accepted");
}

void Site::fields(Fields& f) {
  f("id", id);
  f("position", position);
  f("radius", radius).unit("m");
  f("team", team).help("Of a flag's stand, or of a base");
}

void SiteState::fields(Fields& f) {
  f.tag("type", "site");
  f("site", site).required().range(0, 99).help("Its id");
  f("owner", owner)
      .help("Who has captured a zone, holds a site of orders now, or has its flag on this stand");
  f("taker", taker).help("Who is capturing a zone");
  f("progress", progress).range(0, 1).help("Of that capture");
  f("worth", worth).range(1, 100).help("Of a zone: points a second");
  f("denied", denied).help("In orders: it scores for nobody until the round ends");
  f("age", age).range(0, 36'000).unit("s").help("In talk: since it was seen");
}

void SeenFlag::fields(Fields& f) {
  f.tag("type", "flag");
  f("team", team).required();
  on_any_map(f("position", position)).required();
}

void Order::fields(Fields& f) {
  f.tag("type", "order", "Go to that site");
  f("team", team).required();
  f("site", site).required().range(0, 99).help("Its id");
  // As `added`, it has a default in the generated classes.
  f.added("seat", seat).range(0, 99).help("Who is to go; by default the whole team");
}

void SeenPlayer::fields(Fields& f) {
  f.tag("type", "player");
  f("id", id).range(0, 99);
  f("team", team);
  f("position", position).range(-beyond_any_map, beyond_any_map);
  f("facing", facing).range(-360, 360);
  f("stance", stance);
  f("action", action);
  f.added("captain", captain).help("Only allies can tell");
  f.added("carries_flag", carries_flag);
  f.added("shielded", shielded).help("Nothing can hit it, until it attacks or leaves its base");
}

void SeenObject::fields(Fields& f) {
  f.tag("type", "object");
  f("kind", kind);
  f("position", position).range(-beyond_any_map, beyond_any_map);
  f("size", size).range(0, beyond_any_map);
}

void SeenGrenade::fields(Fields& f) {
  f("position", position);
  f("landed", landed);
}

void Noise::fields(Fields& f) {
  f.tag("type", "noise");
  f("direction", direction).range(-360, 360);
  f("action", action);
}

void Message::fields(Fields& f) {
  f("direction", direction);
  f("items", items);
  f("symbols", symbols);
  f.added("speaker", speaker).help("Under the rule voices, an ally's seat. None is then an enemy");
  f.added("from_captain", from_captain).help("Likewise known only of an ally");
}

void Aiming::fields(Fields& f) {
  f("target", target);
  f("part", part);
  f("time", time);
}

void Self::fields(Fields& f) {
  f("position", position);
  f("facing", facing);
  f("status", status);
  f("stance", stance);
  f("moving", moving);
  f("aiming", aiming);
  f("lives", lives);
  f("grenades", grenades);
  f("cooldown", cooldown);
  f.added("captain", captain);
  f.added("carries_flag", carries_flag);
  f.added("shielded", shielded).help("Nothing can hit it, until it attacks or leaves its base");
  f.added("concealed", concealed).help("See the rule concealed_beyond");
  f.added("can_deny", can_deny)
      .help("It is the captain in orders, and its team has denied no site this round");
  f.added("targets", targets).help("The sites that score for its team now. Only a captain in orders is told");
}

void Observation::fields(Fields& f) {
  f("time", time);
  f("me", me);
  f("players", players);
  f("grenades", grenades);
  f("noises", noises);
  f("messages", messages);
  f("objects", objects);
  f.added("sites", sites).help("Of those that it stands in, or whose banners it sees");
  f.added("flags", flags).help("Those in sight that nobody carries");
}

void Briefing::fields(Fields& f) {
  f("seat", seat);
  f("team", team);
  f("map_size", map_size);
  f("objects", objects);
  f.added("sites", sites).help("By id. A flag's stand has the number of its team");
  f.added("bases", bases).help("By team");
  f.added("options", options);
}

void MoveTo::fields(Fields& f) {
  f.tag("do", "move_to", "Go to a point on the map, or as near as the ground allows");
  f("x", x).required().unit("m");
  f("z", z).required().unit("m");
  f("mode", mode).help("Faster is louder");
}

void Stop::fields(Fields& f) { f.tag("do", "stop", "Give up the destination"); }
void Crouch::fields(Fields& f) { f.tag("do", "crouch", "Crouch; a moving player goes on at that pace"); }
void Stand::fields(Fields& f) { f.tag("do", "stand", "Stand up; a player who was moving crouched walks on"); }

void Look::fields(Fields& f) {
  f.tag("do", "look", "Turn while not moving, and stop aiming");
  f("direction", direction).required().unit("degrees").help(bearing_help);
}

void Aim::fields(Fields& f) {
  f.tag("do", "aim", "Face an enemy in sight and keep aiming at it");
  f("target", target).required().range(0, 99).help("The enemy's id");
  f("part", part);
}

void StopAiming::fields(Fields& f) { f.tag("do", "stop_aiming", "Stop aiming"); }

void Shoot::fields(Fields& f) {
  f.tag("do", "shoot", "Fire at what is being aimed at");
  f("error", error)
      .range(0, 45)
      .unit("degrees")
      .help("A handicap: further deviation of the player's own choosing");
}

void Melee::fields(Fields& f) { f.tag("do", "melee", "Strike every enemy close in front"); }

void ThrowGrenade::fields(Fields& f) {
  f.tag("do", "throw_grenade", "Throw a grenade, which hits allies and its thrower too");
  f("direction", direction).required().unit("degrees").help(bearing_help);
  f("angle", angle).required().range(-90, 90).unit("degrees").help("Above the horizontal");
  f("force", force).required().range(0, 1).help("Share of the greatest speed");
}

void Deny::fields(Fields& f) {
  f.tag("do", "deny",
        "For a captain in orders, once in a round: a site scores for nobody until the round ends");
  f("site", site).required().range(0, order_sites - 1).help("Its id");
}

void TakeCommand::fields(Fields& f) {
  f.tag("do", "take_command",
        "In orders, become the captain if the team has none. The one who was hit as captain cannot");
}

void Communicate::fields(Fields& f) {
  f.tag("do", "communicate", "Tell everyone in range, enemies included");
  f("range", range).required().range(0, beyond_any_map).unit("m").help("Up to the rule talk_range");
  f("information", information).at_most(most_message_items).help("What sensors give, and orders");
  f("symbols", symbols).at_most(most_message_symbols).range(0, 65'535).help("Each below the rule vocabulary");
}

void GroundQuery::fields(Fields& f) {
  f.tag("ask", "ground", "The height of the ground, and whether it is walkable");
  f("x", x).required().unit("m");
  f("z", z).required().unit("m");
}

void PathQuery::fields(Fields& f) {
  f.tag("ask", "path", "The way that move_to would take, and its length");
  f("to", to).required().range(-beyond_any_map, beyond_any_map).unit("m");
  f("from", from).range(-beyond_any_map, beyond_any_map).unit("m").help("By default the player's position");
}

void LineQuery::fields(Fields& f) {
  f.tag("ask", "line", "Whether a straight line clears the ground (and objects, with full knowledge)");
  f("from", from).required().range(-beyond_any_map, beyond_any_map).unit("m");
  f("to", to).required().range(-beyond_any_map, beyond_any_map).unit("m");
}

void HitChanceQuery::fields(Fields& f) {
  f.tag("ask", "hit_chance", "The chance of a shot fired now, and whether its line is clear");
  f("target", target).required().range(0, 99).help("An enemy in sight");
  f("part", part);
}

void SurveyQuery::fields(Fields& f) {
  f.tag("ask", "survey", "A spot's height, view, exposure and cover, as ground and line would tell them");
  f("at", at).required().range(-beyond_any_map, beyond_any_map).unit("m");
  f("threats", threats)
      .at_most(64)
      .range(-beyond_any_map, beyond_any_map)
      .unit("m")
      .help("Where enemies stand; by default, all round");
}

void HidingPlaceQuery::fields(Fields& f) {
  f.tag("ask", "hiding_place", "A spot nearby that the ground or an object in sight hides from a threat");
  f("threat", threat)
      .required()
      .range(-beyond_any_map, beyond_any_map)
      .unit("m")
      .help("Where an enemy stands");
  f("reach", reach).range(0, beyond_any_map).unit("m").help("From the player");
  f("stance", stance).help("In which the player must be hidden");
}

void ThrowQuery::fields(Fields& f) {
  f.tag("ask", "throw", "The low throw that lands on a point if nothing stops it, or else the longest");
  on_any_map(f("at", at)).required().unit("m");
}

void Ground::fields(Fields& f) {
  f.tag("answer", "ground");
  f("height", height);
  f("walkable", walkable);
}

void Route::fields(Fields& f) {
  f.tag("answer", "path");
  f("points", points);
  f("length", length);
}

void Line::fields(Fields& f) {
  f.tag("answer", "line");
  f("clear", clear);
}

void HitChance::fields(Fields& f) {
  f.tag("answer", "hit_chance");
  f("chance", chance);
  f("headshot", headshot);
  f("clear", clear);
}

void Survey::fields(Fields& f) {
  f.tag("answer", "survey");
  f("height", height).unit("m").help("Above the threats' mean ground");
  f("view", view).help("The share of the threats whose chest a standing player sees from there");
  f("exposure", exposure).help("The share of its head, chest and legs that a threat sees, on average");
  f("cover", cover).help("The share of the threats that it has in view, and can hide from by crouching");
}

void HidingPlace::fields(Fields& f) {
  f.tag("answer", "hiding_place");
  f("position", position);
}

void Throw::fields(Fields& f) {
  f.tag("answer", "throw");
  f("direction", direction).unit("degrees");
  f("angle", angle).unit("degrees");
  f("force", force);
  f("flight", flight).unit("m").help("Where the grenade is on each tick, if nothing stops it");
}

void Refusal::fields(Fields& f) {
  f.tag("answer", "refused");
  f("reason", reason);
}

}  // namespace holmgang::paintbol
