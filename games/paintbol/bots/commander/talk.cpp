#include <algorithm>

#include "bots/commander/commander.hpp"

namespace holmgang::paintbol::commander {
namespace {

SeenPlayer self_of(const Player& me) {
  return {.id = me.id(),
          .team = me.team(),
          .position = me.position(),
          .facing = me.facing(),
          .stance = me.stance(),
          .action = Activity::communicate,
          .carries_flag = me.carries_flag()};
}

}  // namespace

float voice_for_team(const Turn& turn) {
  const Player& me = turn.me;
  float voice = 0;
  for (Seat seat = turn.first_ally(); seat < turn.first_ally() + turn.team_size(); ++seat) {
    if (seat == me.id()) continue;
    const Contact& ally = turn.memory.players[seat];
    // It has got no further than it can run, and keeps between where it was and where it is bound.
    float farthest = turn.distance(ally.player.position) + me.rules().run_speed * (turn.now - ally.time) + 2;
    if (ally.site && *ally.site < std::ssize(me.sites()) && turn.now - ally.bound_since > 30)
      farthest =
          std::min(farthest, turn.distance(me.sites()[*ally.site].position) + 3 * me.rules().site_radius);
    voice = std::max(voice, farthest);
  }
  return voice;
}

void report_to_team(Turn& turn, bool with_own_position) {
  Player& me = turn.me;
  Memory& memory = turn.memory;
  const float pause = turn.enemies.empty() && !me.carries_flag() ? report_pause : report_pause / 2;
  if (!turn.talks() || turn.now - memory.last_report < pause) return;
  memory.last_report = turn.now;
  std::vector<Item> items;
  items.reserve(most_message_items);
  if (with_own_position || !me.rules().voices) items.emplace_back(self_of(me));
  if (memory.site && turn.parameters.teamwork) items.emplace_back(Order{me.team(), *memory.site, me.id()});
  for (int site = 0; site < std::ssize(memory.sites); ++site) {
    const KnownSite& known = memory.sites[site];
    if ((turn.now - known.time < 4 * report_pause) ||
        (known.worth > 1 && turn.now - known.time < me.rules().round_time))
      items.emplace_back(
          SiteState{.site = site, .owner = known.owner, .worth = known.worth, .age = turn.now - known.time});
  }
  for (int team = 0; team < 2; ++team) {
    if (memory.flags[team].time == turn.now)
      items.emplace_back(SeenFlag{static_cast<Team>(team), memory.flags[team].position});
  }
  turn.say(voice_for_team(turn), items);
}

}  // namespace holmgang::paintbol::commander
