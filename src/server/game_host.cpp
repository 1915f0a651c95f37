#include "server/game_host.hpp"

#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"
#include "server/endless/chunk_feed.hpp"

namespace holmgang::server {

std::vector<AgentSpec> GameHost::presets() const {
  std::vector<AgentSpec> agents = catalogue_.own_agents(game_);
  std::erase_if(agents, [](const AgentSpec& agent) { return agent.agent.empty(); });
  return agents;
}

Match GameHost::new_match(const MatchSpec& spec) const {
  return start_match(registry(), spec, resolve(registry(), spec.plan));
}

std::string GameHost::play(Match match, std::unique_ptr<MatchListener> listener) {
  for (const SeatConfig& seat : match.config().seats) {
    if (!seat.program.empty())
      throw InputError("this match would start the program " + in_quotes(seat.program));
  }
  if (!listener) listener = std::make_unique<MatchListener>();
  return matches_.add(
      std::make_unique<LiveMatch>(context_, std::move(match), MatchSpec(), std::move(listener)));
}

std::unique_ptr<TerrainFeed> GameHost::feed_terrain(Landscape landscape, double reach,
                                                    std::function<void()> wake) const {
  return std::make_unique<ChunkFeed>(reach, chunk_lines_of(std::move(landscape)), std::move(wake));
}

}  // namespace holmgang::server
