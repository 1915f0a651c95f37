#pragma once

#include "server/career/battle.hpp"
#include "server/catalogue.hpp"

namespace holmgang::server {

/// What the command line changes about every new battle.
struct BattleTerms {
  std::optional<Seed> seed;
  Settings rules;
  std::string map;
  Settings map_settings;
};

/// A game's menu: its players, shop, options and saves. It keeps nothing in memory, so several servers may
/// share the data folder. The requests are those of web/README.md; a bad one throws InputError.
class Career {
 public:
  /// Throws Refusal for a game without a career.
  Career(const Registry& registry, const Catalogue& catalogue, const std::string& game);

  /// Does what the request asks, and returns the menu as it is then.
  Value menu(const Value& request) const;

  Home home_in(const Value& request) const { return Home::with_id(root_, request["player"].text()); }
  Sitting sit_down(const Home& home, const Value& request, const BattleTerms& terms) const;
  /// With the game's first item and difficulty. Throws InputError if no battle can be fought on these terms.
  void check(const BattleTerms& terms) const;

 private:
  const ShopItem& item_of(const Profile& profile) const;
  std::vector<AgentSpec> difficulties() const;
  AgentSpec difficulty_of(const Profile& profile) const;
  bool learns(const AgentSpec& difficulty) const;

  void obey(const Home& home, const Value& request) const;
  Value describe(const Home& home, Profile profile) const;
  Value describe(const Home& home, const AgentSpec& difficulty) const;

  Match start(const Profile& profile, AgentSpec enemy, const BattleTerms& terms) const;
  Sitting begin(const Home& home, const BattleTerms& terms) const;
  Sitting resume(const Home& home, const std::string& save) const;

  const Registry& registry_;
  const Catalogue& catalogue_;
  const GameEntry& game_;
  const CareerPlan& plan_;
  std::filesystem::path root_;
};

}  // namespace holmgang::server
