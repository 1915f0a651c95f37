#pragma once

#include "holmgang/hosting.hpp"
#include "server/library.hpp"

namespace holmgang::server {

/// What the browser may choose from. It can start no agent but the registered ones and those given here.
class Catalogue {
 public:
  /// `agents` are as on the command line. Throws InputError for one that fits no game.
  Catalogue(const Registry& registry, const std::vector<std::string>& agents);

  Value describe(const GameEntry& game) const;
  const std::vector<AgentSpec>& own_agents(const GameEntry& game) const { return own_agents_.at(game.name); }
  /// From the body of a request for a new match. Throws InputError.
  MatchSpec spec_for(const Value& request, const Library& library) const;

 private:
  AgentSpec agent_for(const GameEntry& game, const Value& seat) const;

  const Registry& registry_;
  std::map<std::string, std::vector<AgentSpec>> own_agents_;  ///< By game.
};

/// The members of `request[key]`, which may be missing.
Settings settings_in(const Value& request, const char* key);
/// Its `seed`, or a random one.
Seed seed_in(const Value& request);
/// Its `teams`, a count.
std::int64_t whole_number_in(const Value& request, const char* key, std::int64_t low, std::int64_t high);
int team_count_in(const Value& request);

}  // namespace holmgang::server
