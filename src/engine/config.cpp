#include "holmgang/engine/config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "engine/seating.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {
namespace {

/// Only the program knows what its parameters are, so each is typed by its look.
Value guessed_value(const std::string& text) {
  try {
    return parse_json(text);
  } catch (const InputError&) {
    const std::optional<double> number = parse_number(text);
    return number ? Value(*number) : Value(text);
  }
}

void note_spellings(SeatConfig& seat, const Value& texts) {
  for (const Setting& plain : settings_of(seat.parameters, "")) {
    if (texts[plain.key].text() != plain.value) seat.spellings.set(plain.key, texts[plain.key]);
  }
}

/// Two students' `bot.py` are told apart by their folders.
void name_namesakes(std::vector<SeatConfig>& seats) {
  const std::vector<SeatConfig> before = seats;
  for (SeatConfig& seat : seats) {
    std::filesystem::path file = seat.program;
    const auto is_namesake = [&](const SeatConfig& other) {
      return other.name == seat.name && other.program != seat.program;
    };
    if (!file.empty() && seat.name == file.stem() && std::ranges::any_of(before, is_namesake))
      seat.name = file.has_parent_path() ? file.replace_extension() : file;
  }
}

/// A field list cannot hold its own type, so a member lists all but `members`.
void list_single_agent(Fields& f, AgentSpec& spec) {
  f("agent", spec.agent);
  f("settings", spec.settings);
  f("name", spec.name);
  f("origin", spec.origin);
  f("program", spec.program);
  f.added("preset", spec.preset);
}

}  // namespace

SeatConfig resolve_seat(const GameEntry& game, const AgentSpec& spec) {
  if (!spec.members.empty()) {
    throw InputError(fmt::format("{} is a mixed team, where one agent is needed", in_quotes(spec.name)));
  }
  SeatConfig seat{.name = spec.name, .agent = spec.agent, .program = spec.program};
  const Instance options(*game.seat_options);
  if (!spec.program.empty()) {
    if (!spec.agent.empty()) throw InputError("a seat cannot hold both an agent and a program");
    const std::vector<Field>& known = game.seat_options->fields;
    Value texts = Value::Object{};
    for (const Setting& setting : spec.settings) {
      if (std::ranges::find(known, setting.key, &Field::name) != known.end()) {
        configure({options.ref()}, {setting}, "seat option");
      } else {
        seat.parameters.set(setting.key, guessed_value(setting.value));
        texts.set(setting.key, setting.value);
      }
    }
    note_spellings(seat, texts);
  } else if (spec.agent.empty()) {
    configure({options.ref()}, spec.settings, "seat option");
  } else {
    const std::unique_ptr<detail::AnyAgent> agent =
        with_place(spec.origin, [&] { return game.agent(spec.agent).create(); });
    configure({options.ref()}, game.agent(spec.agent).options, "seat option");
    configure({agent->parameters(), options.ref()}, spec.settings, spec.agent + " parameter");
    seat.parameters = to_value(agent->parameters());
  }
  seat.options = to_value(options.ref());
  if (seat.name.empty()) seat.name = spec.agent.empty() ? "external" : spec.agent;
  return seat;
}

void AgentSpec::fields(Fields& f) {
  list_single_agent(f, *this);
  f.added("members", members);
}

void TeamMember::fields(Fields& f) {
  list_single_agent(f, agent);
  f("count", count);
}

void SeatSpec::fields(Fields& f) {
  f("seat", seat);
  f("agent", agent);
}

void MatchPlan::fields(Fields& f) {
  f("game", game);
  f("teams", teams);
  f("seed", seed);
  f("rules", rules);
  f("seats", seats);
}

Settings SeatConfig::written_parameters() const {
  Settings written = settings_of(parameters, "");
  for (Setting& setting : written) {
    if (const Value* spelling = spellings.find(setting.key)) setting.value = spelling->text();
  }
  return written;
}

void SeatConfig::fields(Fields& f) {
  f("name", name);
  f("agent", agent);
  f("parameters", parameters);
  f("options", options);
  f("program", program);
  f.added("spellings", spellings);
}

void MatchConfig::fields(Fields& f) {
  f("game", game);
  f("rules_version", rules_version);
  f("seed", seed).range(0, max_seed);
  f("rules", rules);
  f("layout", layout);
  f("seats", seats);
}

void MatchConfig::check() const {
  if (const auto fault = find_invalid(ref_to(*this))) throw InputError(*fault);
  const auto no_such_team = [&](int team) { return team >= std::ssize(layout.teams); };
  if (std::ssize(seats) != layout.seats() || std::ranges::any_of(layout.team_of_seat, no_such_team)) {
    throw InputError("the seats do not match the teams");
  }
}

MatchConfig resolve(const Registry& registry, const MatchPlan& plan) {
  const GameEntry& game = registry.game(plan.game);
  if (plan.seed > max_seed) throw InputError(fmt::format("the seed must be from 0 to {}", max_seed));
  const Instance rules = game.rules_with(plan.rules);
  MatchConfig config{.game = game.name,
                     .rules_version = game.rules_version,
                     .seed = plan.seed,
                     .rules = to_value(rules.ref()),
                     .layout = game.layout(rules.ref().data, static_cast<int>(plan.teams.size()))};
  const int seats = config.layout.seats();
  if (seats > limits::players)
    throw InputError(fmt::format("a match may have {} players, not {}", limits::players, seats));

  std::vector<ResolvedTeam> teams;
  teams.reserve(plan.teams.size());
  for (const AgentSpec& spec : plan.teams) teams.push_back(resolve_team(game, spec));
  config.seats = seat_teams(config.layout, teams);
  for (const auto& [seat, spec] : plan.seats) {
    if (seat < 0 || seat >= seats)
      throw InputError(fmt::format("there is no seat {}; the seats are 0 to {}", seat, seats - 1));
    config.seats[seat] = member_in_seat(resolve_team(game, spec), config.layout, seat);
  }
  name_namesakes(config.seats);
  return config;
}

}  // namespace holmgang
