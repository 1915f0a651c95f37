#include "server/career/career.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/engine/learning.hpp"
#include "hosting/run.hpp"
#include "server/http/exchange.hpp"
#include "server/stream/stream.hpp"

namespace holmgang::server {
namespace {

const CareerPlan& plan_of(const GameEntry& game) {
  if (!game.career) throw Refusal(404, game.name + " has no menu of its own");
  return *game.career;
}

template <class Entry>
const Entry& offered(const std::vector<Entry>& entries, const std::string& name, const char* what) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (entry.name == name) return entry;
    names.push_back(entry.name);
  }
  throw InputError(unknown_name(what, name, names));
}

Value describe_ware(const ShopItem& ware, const Profile& profile) {
  Value::List figures;
  for (const auto& [label, value, unit] : ware.figures)
    figures.emplace_back(Value::Object{{"label", label}, {"value", value}, {"unit", unit}});
  return Value::Object{
      {"name", ware.name}, {"price", ware.price}, {"owned", profile.owns(ware)}, {"figures", figures}};
}

Value describe_save(const ListedSave& save, Profile& profile) {
  if (!save.error.empty()) return Value::Object{{"name", save.name}, {"error", save.error}};
  const SavedBattle& saved = save.saved;
  return Value::Object{{"name", save.name},
                       {"automatic", saved.automatic},
                       {"saved_at", saved.saved_at / 1'000'000},
                       {"game_seconds", saved.game_seconds},
                       {"item", saved.item},
                       {"difficulty", saved.difficulty},
                       {"gold", saved.gold},
                       {"paid", profile.takings_of(saved.battle).gold}};
}

void note_as_chosen(Profile& profile) { profile.last_chosen = wall_time(); }

}  // namespace

Career::Career(const Registry& registry, const Catalogue& catalogue, const std::string& game)
    : registry_(registry),
      catalogue_(catalogue),
      game_(registry.game(game)),
      plan_(plan_of(game_)),
      root_(data_folder() / "profiles" / game_.name) {}

const ShopItem& Career::item_of(const Profile& profile) const {
  const auto found = std::ranges::find(plan_.shop, profile.item, &ShopItem::name);
  return found != plan_.shop.end() && profile.owns(*found) ? *found : plan_.shop.front();
}

/// Programs are left out, since they cannot be saved.
std::vector<AgentSpec> Career::difficulties() const {
  std::vector<AgentSpec> agents;
  agents.reserve(plan_.difficulties.size());
  for (const std::string& name : plan_.difficulties) agents.push_back({.agent = name, .name = name});
  for (const AgentSpec& own : catalogue_.own_agents(game_)) {
    if (own.program.empty()) agents.push_back(own);
  }
  return agents;
}

AgentSpec Career::difficulty_of(const Profile& profile) const {
  const std::vector<AgentSpec> agents = difficulties();
  const auto found = std::ranges::find(agents, profile.difficulty, &AgentSpec::name);
  return found != agents.end() ? *found : agents.front();
}

/// An agent from the command line plays as it was given.
bool Career::learns(const AgentSpec& difficulty) const {
  return difficulty.name == difficulty.agent && untrained(game_, difficulty.agent).has_value();
}

void Career::obey(const Home& home, const Value& request) const {
  const std::string& deed = request["do"].text();
  if (deed == "enter") {
    home.change(note_as_chosen);
  } else if (deed == "item") {
    const ShopItem& ware = offered(plan_.shop, request["name"].text(), "item");
    home.change([&](Profile& profile) { profile.choose(ware); });
  } else if (deed == "difficulty") {
    const std::string name = offered(difficulties(), request["name"].text(), "difficulty").name;
    home.change([&](Profile& profile) { profile.difficulty = name; });
  } else if (deed == "forget") {
    const AgentSpec pupil = offered(difficulties(), request["name"].text(), "difficulty");
    if (!learns(pupil)) throw InputError(pupil.name + " does not learn");
    home.change([&](Profile& profile) {
      ++profile.resets;
      std::filesystem::remove(table_file(home, pupil.agent));
    });
  } else if (deed == "delete") {
    const std::filesystem::path file = find_save(home, request["name"].text());
    read_battle(file);  // What cannot be read is kept: a newer version may.
    std::filesystem::remove(file);
  } else {
    throw InputError(unknown_name(
        "deed", deed, std::vector<std::string>{"enter", "item", "difficulty", "forget", "delete"}));
  }
}

Value Career::describe(const Home& home, const AgentSpec& difficulty) const {
  Value described = Value::Object{
      {"name", difficulty.name},
      {"summary", difficulty.name == difficulty.agent ? game_.agent(difficulty.agent).summary
                                                      : "Your own preset of " + difficulty.agent}};
  if (!learns(difficulty)) return described;
  described.set("learned", Value::Object{{"battles", 0}, {"situations", 0}});
  try {
    if (const auto file = table_file(home, difficulty.agent); std::filesystem::exists(file)) {
      const Learned learned = load_learned(game_, file);
      described.set("learned", Value::Object{{"battles", learned.matches},
                                             {"situations", learned.table.situations_met()}});
    }
  } catch (const InputError& error) {
    described.set("error", error.what());
  }
  return described;
}

Value Career::describe(const Home& home, Profile profile) const {
  Value::List shop;
  for (const ShopItem& ware : plan_.shop) shop.push_back(describe_ware(ware, profile));
  Value::List levels;
  for (const AgentSpec& difficulty : difficulties()) levels.push_back(describe(home, difficulty));
  Value::List saves;
  for (const ListedSave& save : saves_in(home)) saves.push_back(describe_save(save, profile));
  return Value::Object{{"id", home.id()},
                       {"name", profile.name},
                       {"gold", profile.gold()},
                       {"item", item_of(profile).name},
                       {"difficulty", difficulty_of(profile).name},
                       {"shop", shop},
                       {"difficulties", levels},
                       {"saves", saves}};
}

Value Career::menu(const Value& request) const {
  std::optional<Home> current;
  if (const Value* name = request.find("new_player")) {
    current = Home::for_name(root_, name->text());
    current->change(note_as_chosen);
  } else if (request.find("player") != nullptr) {
    current = home_in(request);
    if (request.find("do") != nullptr) obey(*current, request);
  }

  const bool takes_the_latest = !current;
  std::int64_t latest = -1;
  Value::List players;
  for (const Home& home : Home::all_in(root_)) {
    try {
      const Profile profile = home.profile();
      players.emplace_back(
          Value::Object{{"id", home.id()}, {"name", profile.name}, {"gold", profile.gold()}});
      if (takes_the_latest && profile.last_chosen > latest) {
        latest = profile.last_chosen;
        current = home;
      }
    } catch (const InputError& error) {
      players.emplace_back(Value::Object{{"id", home.id()}, {"error", error.what()}});
    }
  }
  return Value::Object{{"players", players},
                       {"player", current ? describe(*current, current->profile()) : Value()}};
}

Match Career::start(const Profile& profile, AgentSpec enemy, const BattleTerms& terms) const {
  MatchSpec spec{
      .plan = {.game = game_.name,
               .teams = {{.settings = item_of(profile).options, .name = profile.name}, std::move(enemy)},
               .seed = terms.seed ? *terms.seed : unguessable_seed(),
               .rules = plan_.rules},
      .map = terms.map,
      .map_settings = terms.map_settings};
  spec.plan.rules.insert(spec.plan.rules.end(), terms.rules.begin(), terms.rules.end());
  return start_match(registry_, spec, resolve(registry_, spec.plan));
}

void Career::check(const BattleTerms& terms) const { start({}, difficulty_of({}), terms); }

Sitting Career::begin(const Home& home, const BattleTerms& terms) const {
  const Profile profile = home.profile();
  AgentSpec enemy = difficulty_of(profile);
  SavedBattle facts{.battle = unguessable_seed(),
                    .item = item_of(profile).name,
                    .difficulty = enemy.name,
                    .resets = profile.resets};
  if (std::optional<Learned> learned = learns(enemy) ? untrained(game_, enemy.agent) : std::nullopt) {
    facts.pupil = enemy.agent;
    if (const auto file = table_file(home, enemy.agent); std::filesystem::exists(file))
      learned = load_learned(game_, file);
    enemy = with_table(enemy, learned->table, Learning::on);
  }
  Match match = start(profile, enemy, terms);
  Battle battle(game_, home, facts, match);
  return {std::move(match), std::move(battle)};
}

Sitting Career::resume(const Home& home, const std::string& save) const {
  const std::filesystem::path file = find_save(home, save);
  const SavedBattle saved = read_battle(file);
  Match match = with_place(file.string(), [&] {
    Match loaded = Match::load(registry_, saved.match);
    const MatchConfig& config = loaded.config();
    const auto runs_a_program = [](const SeatConfig& seat) { return !seat.program.empty(); };
    if (config.game != game_.name || people_in(config) != std::vector{players_seat} || loaded.over() ||
        std::ranges::any_of(config.seats, runs_a_program))
      throw InputError(fmt::format("this is not one person's battle of {}", game_.name));
    return loaded;
  });
  Battle battle(game_, home, saved, match, saved.automatic ? save : "");
  return {std::move(match), std::move(battle)};
}

Sitting Career::sit_down(const Home& home, const Value& request, const BattleTerms& terms) const {
  home.change(note_as_chosen);
  const std::string& deed = request["do"].text();
  if (deed == "load") return resume(home, request["name"].text());
  if (deed == "continue") {
    const std::vector<ListedSave> saves = saves_in(home);
    if (!saves.empty() && saves.front().error.empty()) return resume(home, saves.front().name);
  } else if (deed != "new") {
    throw InputError(unknown_name("deed", deed, std::vector<std::string>{"new", "continue", "load"}));
  }
  return begin(home, terms);
}

}  // namespace holmgang::server
