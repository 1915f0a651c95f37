// An input's first line is "talk N" and the rest is what an agent prints, or it is "toml N" or "json N" and
// the rest is settings. N picks one of the small plans.

#include <fmt/core.h>

#include "arenas.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/toml.hpp"
#include "holmgang/core/unicode.hpp"
#include "hosting/protocol/conversation.hpp"
#include "lab/conformance/random_values.hpp"
#include "mutators.hpp"

namespace holmgang::fuzz {
namespace {

/// Some turns into each small plan. Seat 0 is external.
std::vector<Match> start_talking_matches() {
  std::vector<Match> matches;
  for (MatchPlan plan : small_plans()) {
    plan.seats.push_back({0, {}});
    Match& match = matches.emplace_back(games(), resolve(games(), plan), arena());
    while (match.tick() < 4 * match.layout().ticks_per_turn) match.step();
  }
  return matches;
}

const std::vector<Match>& talking_matches() {
  static const std::vector<Match> matches = start_talking_matches();
  return matches;
}

void converse(Match match, std::string_view lines) {
  std::string outbox;
  AgentStats stats;
  Conversation conversation(match, 0, outbox, stats);
  conversation.send_start(std::nullopt);
  for (bool asked = false; !lines.empty();) {
    const Conversation::Heard heard = conversation.hear(take_line(lines));
    if (heard == Conversation::Heard::nothing_final) continue;
    if (asked && heard == Conversation::Heard::answer) conversation.obey();
    if (conversation.ended()) return;
    if (std::exchange(asked, true)) match.step();
    while (!match.over() && !(match.at_turn() && conversation.wants_turn())) match.step();
    match.over() ? conversation.send_end() : conversation.send_turn(std::nullopt);
  }
  conversation.send_end();
}

/// Those under `agent` are the first team's parameters, and the others are rules.
void play_with(MatchPlan plan, const Settings& settings) {
  constexpr std::string_view table = "agent.";
  for (const Setting& setting : settings) {
    if (setting.key.starts_with(table)) {
      plan.teams[0].settings.push_back({setting.key.substr(table.size()), setting.value});
    } else {
      plan.rules.push_back(setting);
    }
  }
  const MatchConfig config = resolve(games(), plan);
  if (config.layout.seats() > 10) return;  // Slow, but no fault.
  Match match(games(), config, arena());
  play_on(match);
}

void read_protocol(std::string_view input) {
  const std::string_view heading = take_line(input);
  if (heading.empty()) return;
  const std::size_t plan = static_cast<unsigned char>(heading.back() - '0') % talking_matches().size();
  if (heading.starts_with("toml"))
    return play_with(small_plans()[plan], parse_toml_settings(decode_text(input), "a.toml"));
  if (heading.starts_with("json"))
    return play_with(small_plans()[plan], settings_of(parse_json(input), "--set"));
  try {
    converse(talking_matches()[plan], input);
  } catch (const InputError& error) {
    throw std::logic_error(fmt::format("an agent's line ended the match: {}", error.what()));
  }
}

std::string toml_lines(const Value& object) {
  std::string text;
  for (const auto& [key, value] : object.object()) {
    const bool has_tables = to_json(value).find('{') != std::string::npos;
    if (!value.is_null() && !has_tables) text += fmt::format("{} = {}\n", key, to_json(value));
  }
  return text;
}

void add_talks(std::vector<std::string>& seeds, std::size_t plan) {
  const Match& match = talking_matches()[plan];
  const GameEntry& game = games().game(match.config().game);
  const std::string ready = fmt::format("talk {}\n{}\n", plan, R"({"type":"ready","sensors":"cheap"})");
  Random random(plan);
  for (const Type* type : game.query->members) {
    Value query = conformance::plausible(*type, random);
    query.set("type", "query");
    seeds.push_back(ready + to_json(query) + "\n");
  }
  for (const Type* type : game.action->members) {
    const std::string action = to_json(conformance::plausible(*type, random, {0, 30}));
    seeds.push_back(ready + fmt::format(R"({{"type":"query","ask":"can","actions":[{0}]}}
{{"type":"act","turn":4,"actions":[{0}],"state":"a","drawings":[{1}]}}
)",
                                        action, to_json(conformance::plausible(type_of<Drawing>(), random))));
  }
  const Value choices = Value::List(match.encoder()->encoding().actions.size(), 1);
  seeds.push_back(fmt::format(R"(talk {0}
{{"type":"query","ask":"encoding","options":{1}}}
{{"type":"ready","encoder":{1}}}
{{"type":"query","ask":"observation"}}
{{"type":"act","turn":4,"choices":{2}}}
)",
                              plan, to_json(to_value(Instance(*game.encoder_options).ref())),
                              to_json(choices)));
}

std::vector<std::string> protocol_seeds() {
  std::vector<std::string> seeds;
  for (std::size_t plan = 0; plan < small_plans().size(); ++plan) {
    add_talks(seeds, plan);
    const MatchConfig config = resolve(games(), small_plans()[plan]);
    seeds.push_back(fmt::format("json {}\n{}", plan, to_json(config.rules)));
    seeds.push_back(fmt::format("toml {}\n{}[agent]\n{}", plan, toml_lines(config.rules),
                                toml_lines(config.seats[0].parameters)));
  }
  seeds.emplace_back("toml 2\n# A tower\n[[tower]]\nlogs = 4\n'layers' = 0x2\n[[tower]]\ntwist = +1_0.5\n");
  return seeds;
}

void mutate_protocol(std::string& input, Mutation& mutation) {
  if (input.starts_with("toml") || mutation.random.chance(0.15F)) return mutate_text(input, mutation);
  const std::size_t begin = input.rfind('\n', mutation.random.below(static_cast<int>(input.size()))) + 1;
  std::string line = input.substr(begin, input.find('\n', begin) - begin);
  const std::size_t length = line.size();
  mutate_json(line, mutation);
  input.replace(begin, length, line);
}

}  // namespace

const Target protocol_target{"protocol", protocol_seeds, mutate_protocol, read_protocol};

}  // namespace holmgang::fuzz
