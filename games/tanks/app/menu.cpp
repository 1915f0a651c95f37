#include "app/menu.hpp"

#include <algorithm>

#include "holmgang/tanks/player.hpp"

namespace holmgang::tanks::app {
namespace {

struct BuiltInEnemy {
  const char* name;
  const char* summary;
  int gold = 0;  ///< For a kill, unless it varies.
  /// The share of assaults that `casual` wins, as in docs/performance.md. None if the enemy changes.
  std::optional<double> win_rate;
};

/// Those that never change come first, from easiest to hardest.
constexpr std::array<BuiltInEnemy, 8> built_in_enemies{{
    {"beginner", "Waits until you come near", gold_for(Level::beginner), 0.85},
    {"easy", "Hunts you, and aims wildly", gold_for(Level::intermediate), 0.75},
    {"normal", "Hunts you, and aims poorly", gold_for(Level::intermediate), 0.48},
    {"hard", "Hunts you, and aims fairly", gold_for(Level::intermediate), 0.26},
    {"intermediate", "Hunts you, and aims well", gold_for(Level::intermediate), 0.08},
    {"advanced", "Has homing missiles too", gold_for(Level::advanced), 0},
    {"mixed", "Beginners at first, and better tanks as they hit you"},
    {learner, "Has missiles, and learns from its battles with you", gold_for(Level::advanced)},
}};

/// The first is the default.
std::vector<AgentSpec> difficulties(const AppHost& host) {
  std::vector<AgentSpec> agents;
  agents.reserve(built_in_enemies.size());
  for (const BuiltInEnemy& enemy : built_in_enemies)
    agents.push_back({.agent = enemy.name, .name = enemy.name});
  std::ranges::copy(host.presets(), std::back_inserter(agents));
  return agents;
}

/// The one of `offers` that the request names.
auto offer_in(const Value& request, const auto& offers, const char* what, const auto& name_of_offer) {
  std::vector<std::string> names;
  for (const auto& offer : offers) {
    if (names.emplace_back(std::invoke(name_of_offer, offer)) == request["name"].text()) return offer;
  }
  throw InputError(unknown_name(what, request["name"].text(), names));
}

void note_as_chosen(Profile& profile) { profile.last_chosen = wall_time(); }

void obey(const AppHost& host, const PlayerFolder& player, const Value& request) {
  const auto difficulty = [&] {
    return offer_in(request, difficulties(host), "difficulty", &AgentSpec::name).name;
  };
  const std::string& command = request["do"].text();
  if (command == "enter") {
    player.change(note_as_chosen);
  } else if (command == "rename") {
    player.rename(request["name"].text());
  } else if (command == "item") {
    const auto model_name = [](const ModelSheet& sheet) { return name_of(sheet.model); };
    player.change([&](Profile& profile) { profile.choose(offer_in(request, models, "tank", model_name)); });
  } else if (command == "difficulty") {
    player.change([&](Profile& profile) { profile.difficulty = difficulty(); });
  } else if (command == "forget") {
    if (difficulty() != learner) throw InputError(difficulty() + " does not learn");
    player.change([&](Profile& profile) {
      ++profile.resets;
      std::filesystem::remove(table_file(player));
    });
  } else if (command == "delete") {
    const std::filesystem::path file = find_save(player, request["name"].text());
    read_battle(file);  // What cannot be read is kept: a newer version may.
    std::filesystem::remove(file);
  } else {
    throw InputError(unknown_name(
        "command", command,
        std::vector<std::string>{"enter", "rename", "remove", "item", "difficulty", "forget", "delete"}));
  }
}

Value describe_tank(const ModelSheet& sheet, const Profile& profile) {
  const Value::List figures{Value::Object{{"label", "Health"}, {"value", sheet.health}, {"unit", ""}},
                            Value::Object{{"label", "Speed"}, {"value", sheet.speed}, {"unit", "m/s"}}};
  return Value::Object{{"name", name_of(sheet.model)},
                       {"price", sheet.price},
                       {"owned", profile.owns(sheet)},
                       {"figures", figures}};
}

Value describe_difficulty(const GameEntry& game, const AgentSpec& enemy, const PlayerFolder& player) {
  const auto* const known = std::ranges::find(built_in_enemies, enemy.name, &BuiltInEnemy::name);
  if (known == built_in_enemies.end())
    return Value::Object{
        {"name", enemy.name}, {"summary", "Your own preset of " + enemy.agent}, {"own", true}};
  Value described = Value::Object{{"name", enemy.name}, {"summary", known->summary}};
  if (known->gold > 0) described.set("gold", known->gold);
  if (const auto win_rate = known->win_rate) described.set("win_rate", *win_rate);
  if (enemy.name != learner) return described;
  Learned learned;
  try {
    learned = learned_from(game, player);
  } catch (const InputError& error) {
    described.set("error", error.what());
  }
  described.set("learned",
                Value::Object{{"battles", learned.matches}, {"situations", learned.table.situations_met()}});
  return described;
}

Value describe_save(const ListedSave& save, Profile& profile) {
  if (!save.error.empty()) return Value::Object{{"name", save.name}, {"error", save.error}};
  const SavedBattle& saved = save.saved;
  return Value::Object{{"name", save.name},
                       {"automatic", saved.automatic},
                       {"saved_at", saved.saved_at / 1'000'000},
                       {"game_seconds", saved.game_seconds},
                       {"item", saved.tank},
                       {"difficulty", saved.difficulty},
                       {"gold", saved.gold},
                       {"paid", profile.earnings_of(saved.battle).gold}};
}

Value describe_player(const AppHost& host, const PlayerFolder& player) {
  Profile profile = player.profile();
  Value::List shop;
  for (const ModelSheet& sheet : models) shop.push_back(describe_tank(sheet, profile));
  Value::List enemies;
  for (const AgentSpec& enemy : difficulties(host))
    enemies.push_back(describe_difficulty(host.registry().game(Api::name), enemy, player));
  Value::List saves;
  for (const ListedSave& save : saves_of(player)) saves.push_back(describe_save(save, profile));
  return Value::Object{{"id", player.id()},
                       {"name", profile.name},
                       {"gold", profile.gold()},
                       {"item", profile.chosen_tank()},
                       {"difficulty", chosen_difficulty(host, profile).name},
                       {"shop", shop},
                       {"difficulties", enemies},
                       {"saves", saves}};
}

}  // namespace

AgentSpec chosen_difficulty(const AppHost& host, const Profile& profile) {
  const std::vector<AgentSpec> agents = difficulties(host);
  const auto found = std::ranges::find(agents, profile.difficulty, &AgentSpec::name);
  return found != agents.end() ? *found : agents.front();
}

Value answer_menu(const AppHost& host, const Value& request,
                  const std::function<void(const PlayerFolder&)>& remove) {
  std::optional<PlayerFolder> current;
  if (const Value* name = request.find("new_player")) {
    current = PlayerFolder::for_name(host.profiles_folder(), name->text());
    current->change(note_as_chosen);
  } else if (const Value* id = request.find("player")) {
    current = PlayerFolder::with_id(host.profiles_folder(), id->text());
    if (const Value* command = request.find("do"); command != nullptr && command->text() == "remove") {
      remove(*current);
      current.reset();
    } else if (command != nullptr) {
      obey(host, *current, request);
    }
  }

  const bool takes_the_latest = !current;
  std::int64_t latest = -1;
  Value::List players;
  for (const PlayerFolder& player : PlayerFolder::all_in(host.profiles_folder())) {
    try {
      const Profile profile = player.profile();
      players.emplace_back(
          Value::Object{{"id", player.id()}, {"name", profile.name}, {"gold", profile.gold()}});
      if (takes_the_latest && profile.last_chosen > latest) {
        latest = profile.last_chosen;
        current = player;
      }
    } catch (const InputError& error) {
      players.emplace_back(Value::Object{{"id", player.id()}, {"error", error.what()}});
    }
  }
  return Value::Object{{"players", players}, {"player", current ? describe_player(host, *current) : Value()}};
}

}  // namespace holmgang::tanks::app
