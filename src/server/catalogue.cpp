#include "server/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/seating.hpp"
#include "holmgang/app/messages.hpp"
#include "holmgang/core/limits.hpp"
#include "hosting/descriptions.hpp"
#include "hosting/policy/policy.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"
#include "server/tournaments.hpp"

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

std::vector<AgentSpec> empty_teams_in(const Value& request) {
  return std::vector<AgentSpec>(whole_number_in(request, "teams", 1, limits::players));
}

void check_is_for(const GameEntry& game, const AgentSpec& agent) {
  if (language_of(agent.program) == Language::policy && is_file(agent.program))
    load_policy(agent.program)->check_game(game.name);
}

/// Throws InputError for the first built-in agent of the text that the game lacks.
void refuse_as_offer(const GameEntry& game, const std::string& text) {
  with_place("--agent", [&] {
    const AgentSpec team = parse_agent(game, text);
    for (const AgentSpec& member : members_of(team)) {
      if (member.program.empty()) game.agent(member.agent);
    }
  });
}

std::string offer_summary(const AgentSpec& team) {
  std::string summary;
  for (const AgentSpec& member : members_of(team))
    summary += (summary.empty() ? "" : " + ") + (member.program.empty() ? member.agent : member.program);
  return summary;
}

}  // namespace

Catalogue::Catalogue(const Context& context, const std::vector<std::string>& agents) : context_(context) {
  for (const GameEntry& game : registry_.games()) own_agents_[game.name];
  for (const std::string& text : agents) {
    bool fits = false;
    std::exception_ptr refusal;
    for (const GameEntry& game : registry_.games()) {
      AgentSpec spec;
      try {
        spec = parse_agent(game, text);
        for (const AgentSpec& member : members_of(spec)) check_is_for(game, member);
      } catch (const InputError&) {
        refusal = std::current_exception();  // A learned table or a policy suits one game only.
        continue;
      }
      if (!std::ranges::all_of(members_of(spec), [&](const AgentSpec& member) {
            return !member.program.empty() || game.has_agent(member.agent);
          }))
        continue;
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
    if (!fits) refuse_as_offer(registry_.games().front(), text);
  }
}

Value Catalogue::describe(const GameEntry& game) const {
  Value::List agents;
  for (const AgentSpec& own : own_agents_.at(game.name)) {
    agents.emplace_back(Value::Object{
        {"name", own.name}, {"summary", offer_summary(own)}, {"parameters", Value::List{}}, {"own", true}});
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
  description.set("levels_won", 0);
  return description;
}

Value Catalogue::overview(const Value& running_matches) const {
  const Library& library = context_.library;
  Value overview = Value::Object{{"folder", library.folder().string()},
                                 {"maps", library.list(map_extension)},
                                 {"replays", library.list(replay_extension)},
                                 {"tournaments", list_tournaments(library)},
                                 {"matches", running_matches}};
  Value::List games;
  for (const GameEntry& game : registry_.games()) {
    Value& described = games.emplace_back(describe(game));
    try {
      described.set("levels_won", context_.progress.levels_won(game.name));
    } catch (const InputError& error) {
      overview.set("warning",
                   fmt::format("Your progress cannot be read, and is left as it is. {}", error.what()));
    }
  }
  Value::List generators;
  for (const MapGenerator& generator : registry_.generators())
    generators.push_back(describe_generator(generator));
  overview.set("games", games);
  overview.set("generators", generators);
  return overview;
}

Value Catalogue::layout_for(const Value& request) const {
  const MatchConfig config = resolve(registry_, {.game = request["game"].text(),
                                                 .teams = empty_teams_in(request),
                                                 .rules = settings_in(request, "rules")});
  return Value::Object{{"layout", to_value(ref_to(config.layout))}, {"rules", config.rules}};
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

MatchSpec Catalogue::spec_for(const Value& request) const {
  const GameEntry& game = registry_.game(request["game"].text());
  MatchSpec spec{.plan = {.game = game.name,
                          .teams = empty_teams_in(request),
                          .seed = seed_in(request),
                          .rules = settings_in(request, "rules")},
                 .map_settings = settings_in(request, "map_settings")};
  if (const Value* map = request.find("map"); map != nullptr && !map->is_null()) {
    spec.map = map->text().ends_with(map_extension)
                   ? context_.library.find(map->text(), map_extension).string()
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

bool Catalogue::offers(const GameEntry& game, const std::string& program) const {
  return std::ranges::any_of(programs_among(own_agents(game)),
                             [&](const AgentSpec& own) { return is_same_program(own.program, program); });
}

Fork Catalogue::fork_for(const Value& request) const {
  const std::string& name = request["replay"].text();
  const Replay replay = replay_named(registry_, context_.library, name);
  const GameEntry& game = registry_.game(replay.config().game);
  const auto [file, match] = source_named(context_.library, name);
  ForkSpec spec{file, match,
                static_cast<int>(whole_number_in(request, "tick", replay.first_tick(), replay.last_tick()))};
  for (const Value& changed : request["seats"].list()) {
    const auto seat =
        static_cast<Seat>(whole_number_in(changed, "seat", 0, replay.config().layout.seats() - 1));
    spec.seats.push_back(
        {seat, with_place(fmt::format("seat {}", seat), [&] { return agent_for(game, changed); })});
  }
  Fork fork(registry_, replay, spec);
  std::vector<Seat> strange = fork.seats_with_unnamed_programs();
  std::erase_if(strange, [&](Seat seat) { return offers(game, fork.agents()[seat].program); });
  if (strange.empty()) return fork;
  throw InputError(fmt::format(
      "{} had an agent that is not offered here, such as {}; choose another, or start holmgang with --agent",
      seats_in_words(strange), fork.agents()[strange.front()].program));
}

}  // namespace holmgang::server
