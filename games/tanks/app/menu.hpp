#pragma once

#include "app/battle.hpp"

// The players, shop, options and saves. Nothing is kept in memory, so several servers may share them.
namespace holmgang::tanks::app {

/// The enemy of the profile's next battle.
AgentSpec chosen_difficulty(const AppHost& host, const Profile& profile);

/// Does what the request asks, and returns the menu as it is then. Throws InputError for a bad request.
/// `remove` deletes a player.
Value answer_menu(const AppHost& host, const Value& request,
                  const std::function<void(const PlayerFolder&)>& remove);

}  // namespace holmgang::tanks::app
