#include "server/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/limits.hpp"
#include "hosting/descriptions.hpp"

namespace holmgang::server {
namespace {

Value team_counts(const GameEntry& game) {
  const Instance rules = game.rules_with({});
  Value::List counts;
  for (int teams = 1; teams <= limits::players; ++teams) {
    try {
      game.layout(rules.ref().data, teams);
      counts.emplace_back(teams);
    } catch (const InputError&) {
      if (!counts.empty()) break;
    }
  }
  return counts;
}

}  // namespace

std::int64_t whole_number_in(const Value& request, const char* key, std::int64_t low, std::int64_t high) {
  std::int64_t number = 0;
  with_place(key, [&] { from_value(request[key], ref_to(number)); });
  if (number < low || number > high)
    throw InputError(fmt::format("{} must be from {} to {}", key, low, high));
  return number;
}

Settings settings_in(const Value& request, const char* key) {
  const Value* given = request.find(key);
  if (given == nullptr || given->is_null()) return {};
  return settings_of(*given, "");
}

Seed seed_in(const Value& request) {
  const Value* seed = request.find("seed");
  return seed == nullptr || seed->is_null() ? unguessable_seed()
                                            : whole_number_in(request, "seed", 0, max_seed);
}

int team_count_in(const Value& request) {
  return static_cast<int>(whole_number_in(request, "teams", 1, limits::players));
}

Catalogue::Catalogue(const Registry& registry, const std::vector<std::string>& agents) : registry_(registry) {
  for (const GameEntry& game : registry.games()) own_agents_[game.name];
  for (const std::string& text : agents) {
    bool fits = false;
    std::exception_ptr refusal;
    for (const GameEntry& game : registry.games()) {
      AgentSpec spec;
      try {
        spec = parse_agent(game, text);
      } catch (const InputError&) {
        refusal = std::current_exception();  // A learned table suits one game only.
        continue;
      }
      if (spec.program.empty() && !game.has_agent(spec.agent)) continue;
      std::vector<AgentSpec>& own = own_agents_[game.name];
      const std::string wanted = spec.name.empty() ? spec.agent : spec.name;
      spec.name = wanted;
      for (int number = 2;
           game.has_agent(spec.name) || std::ranges::count(own, spec.name, &AgentSpec::name) > 0; ++number)
        spec.name = fmt::format("{}-{}", wanted, number);
      own.push_back(std::move(spec));
      fits = true;
    }
    if (!fits && refusal) std::rethrow_exception(refusal);
    if (!fits)
      with_place("--agent",
                 [&] { registry.games().front().agent(parse_agent(registry.games().front(), text).agent); });
  }
}

Value Catalogue::describe(const GameEntry& game) const {
  Value::List agents;
  for (const AgentSpec& own : own_agents_.at(game.name)) {
    agents.emplace_back(Value::Object{{"name", own.name},
                                      {"summary", own.program.empty() ? own.agent : own.program},
                                      {"parameters", Value::List{}},
                                      {"own", true}});
  }
  for (const AgentEntry& agent : game.agents) {
    Value options = Value::Object{};
    for (const Setting& option : agent.options) options.set(option.key, option.value);
    agents.emplace_back(describe_agent(agent)).set("options", options);
  }
  Value description = describe_game(game);
  description.set("agents", agents);
  description.set("team_counts", team_counts(game));
  description.set("default_opponent", game.default_opponent);
  description.set("career", game.career != nullptr);
  return description;
}

AgentSpec Catalogue::agent_for(const GameEntry& game, const Value& seat) const {
  AgentSpec spec{.name = "person"};
  if (!seat["agent"].is_null()) {
    const std::string& name = seat["agent"].text();
    const std::vector<AgentSpec>& own = own_agents_.at(game.name);
    const auto found = std::ranges::find(own, name, &AgentSpec::name);
    spec = found != own.end() ? *found : AgentSpec{game.agent(name).name};
  }
  for (Setting& setting : settings_in(seat, "settings")) spec.settings.push_back(std::move(setting));
  return spec;
}

MatchSpec Catalogue::spec_for(const Value& request, const Library& library) const {
  const GameEntry& game = registry_.game(request["game"].text());
  MatchSpec spec{.plan = {.game = game.name,
                          .teams = std::vector<AgentSpec>(team_count_in(request)),
                          .seed = seed_in(request),
                          .rules = settings_in(request, "rules")},
                 .map_settings = settings_in(request, "map_settings")};
  if (const Value* map = request.find("map"); map != nullptr && !map->is_null()) {
    spec.map = map->text().ends_with(map_extension) ? library.find(map->text(), map_extension).string()
                                                    : registry_.generator(map->text()).name();
  }
  const Value::List& seats = request["seats"].list();
  if (const int wanted = resolve(registry_, spec.plan).layout.seats(); std::ssize(seats) != wanted)
    throw InputError(fmt::format("this match has {} seats, not {}", wanted, seats.size()));
  for (Seat seat = 0; seat < std::ssize(seats); ++seat)
    spec.plan.seats.push_back(
        {seat, with_place(fmt::format("seat {}", seat), [&] { return agent_for(game, seats[seat]); })});
  return spec;
}

}  // namespace holmgang::server
