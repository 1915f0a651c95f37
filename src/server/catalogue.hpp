#pragma once

#include "hosting/fork/fork.hpp"
#include "server/context.hpp"

namespace holmgang::server {

/// What the browser may choose from. It can start no agent but the registered ones and those given here.
class Catalogue {
 public:
  /// `agents` are as on the command line. Throws InputError for one that fits no game.
  Catalogue(const Context& context, const std::vector<std::string>& agents);

  /// The reply to `GET /api/catalogue`.
  Value overview(const Value& running_matches) const;
  const std::vector<AgentSpec>& own_agents(const GameEntry& game) const { return own_agents_.at(game.name); }

  // From the bodies of requests. They throw InputError.
  Value layout_for(const Value& request) const;
  MatchSpec spec_for(const Value& request) const;
  Fork fork_for(const Value& request) const;

 private:
  Value describe(const GameEntry& game) const;
  bool offers(const GameEntry& game, const std::string& program) const;
  AgentSpec agent_for(const GameEntry& game, const Value& seat) const;

  const Context& context_;
  const Registry& registry_ = context_.registry;
  std::map<std::string, std::vector<AgentSpec>> own_agents_;  ///< By game.
};

}  // namespace holmgang::server
