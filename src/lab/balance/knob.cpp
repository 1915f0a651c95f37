#include "lab/balance/knob.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"
#include "lab/play/batch.hpp"

namespace holmgang::lab::balancing {
namespace {

constexpr const char* tune_flag = "--tune";
constexpr std::string_view rule_knob_prefix = "rules.", map_knob_prefix = "map.";

Knob knob_as_written(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::size_t dots = text.find("..", equals);
  std::optional<double> from;
  std::optional<double> to;
  if (dots != std::string_view::npos && text.find("...") == std::string_view::npos) {
    from = parse_number(trimmed(text.substr(equals + 1, dots - equals - 1)));
    to = parse_number(trimmed(text.substr(dots + 2)));
  }
  std::string key = lower_case(trimmed(text.substr(0, equals)));
  if (!from || !to || key.empty())
    throw InputError("expected KEY=LOW..HIGH, such as aim_error=0..10, not " + in_quotes(text));
  if (*from == *to) throw InputError("the two ends of " + in_quotes(text) + " must differ");
  constexpr double largest = 1e15;
  if (std::abs(*from) > largest || std::abs(*to) > largest)
    throw InputError("the range must lie within -1e15..1e15");
  return {.key = std::move(key),
          .low = std::min(*from, *to) + 0.0,
          .high = std::max(*from, *to) + 0.0,
          .descends = *from > *to};
}

/// Besides the two dots of the range.
bool has_decimal_point(std::string_view text) {
  return std::ranges::count(text.substr(text.find('=')), '.') > 2;
}

bool has_whole_ends(const Knob& knob) {
  return knob.low == std::round(knob.low) && knob.high == std::round(knob.high);
}

const Field* field_named(const Type& record, std::string key) {
  std::ranges::replace(key, '-', '_');
  const auto found = std::ranges::find(record.fields, key, &Field::name);
  return found == record.fields.end() ? nullptr : &*found;
}

Kind kind_held_by(const Field& field) {
  return field.type->kind == Kind::optional ? field.type->members.front()->kind : field.type->kind;
}

bool holds_a_number(const Field& field) {
  return kind_held_by(field) == Kind::integer || kind_held_by(field) == Kind::real;
}

/// Fills in what the first of the owners to have its key declares. Returns that owner, or null.
const Type* adopt_declaration(Knob& knob, const std::vector<const Type*>& owners) {
  for (const Type* owner : owners) {
    const Field* field = field_named(*owner, knob.key);
    if (field == nullptr) continue;
    if (!holds_a_number(*field)) throw InputError(in_quotes(knob.key) + " is not a number");
    knob.key = field->name;
    knob.whole = kind_held_by(*field) == Kind::integer;
    knob.unit = field->unit_name;
    return owner;
  }
  return nullptr;
}

std::vector<std::string> numbers_among(const std::vector<const Type*>& owners) {
  std::vector<std::string> names;
  for (const Type* owner : owners) {
    for (const Field& field : owner->fields) {
      if (holds_a_number(field)) names.push_back(field.name);
    }
  }
  return names;
}

/// Null for a map file.
const MapGenerator* generator_of(const Registry& registry, const MatchSpec& match) {
  const std::string& map = match.map.empty() ? registry.game(match.plan.game).default_map : match.map;
  return names_a_file(registry, map) ? nullptr : &registry.generator(map);
}

void identify_in_map(Knob& knob, const Registry& registry, const MatchSpec& match) {
  const MapGenerator* generator = generator_of(registry, match);
  if (generator == nullptr) {
    throw InputError(fmt::format(
        "{} is a generator's parameter, but the map is the file {}, which cannot change; give --map a "
        "generator, or tune an agent or a rule",
        in_quotes(knob.key), match.map));
  }
  knob.kind = KnobKind::map;
  knob.key.erase(0, map_knob_prefix.size());
  const std::vector owners{&generator->parameters()};
  if (adopt_declaration(knob, owners) == nullptr)
    throw InputError(unknown_name(generator->name() + " parameter", knob.key, numbers_among(owners)));
}

/// A program declares nothing, so it gets any key that is no rule.
void identify(Knob& knob, const Registry& registry, const MatchSpec& match) {
  if (knob.key.starts_with(map_knob_prefix)) return identify_in_map(knob, registry, match);
  const GameEntry& game = registry.game(match.plan.game);
  const AgentSpec& agent = match.plan.teams.front();
  const bool only_rules = knob.key.starts_with(rule_knob_prefix);
  std::vector<const Type*> owners;
  if (only_rules) {
    knob.key.erase(0, rule_knob_prefix.size());
  } else if (!agent.members.empty()) {
    if (field_named(*game.rules, knob.key) == nullptr) {
      throw InputError(
          fmt::format("{} is not a rule, and only rules and the map can be tuned for the mixed team {}; tune "
                      "a member on its own",
                      in_quotes(knob.key), in_quotes(agent.name)));
    }
  } else {
    if (agent.program.empty()) owners.push_back(game.agent(agent.agent).create()->parameters().type);
    owners.push_back(game.seat_options);
  }
  const bool may_be_undeclared = !only_rules && !agent.program.empty();
  if (!may_be_undeclared ||
      std::ranges::find(agent.settings, knob.key, &Setting::key) == agent.settings.end())
    owners.push_back(game.rules);

  const Type* owner = adopt_declaration(knob, owners);
  if (owner == game.rules) knob.kind = KnobKind::rule;
  if (owner != nullptr) return;
  knob.may_be_whole = has_whole_ends(knob);
  if (may_be_undeclared) return;
  const MapGenerator* generator = generator_of(registry, match);
  const bool is_the_maps = generator != nullptr && field_named(generator->parameters(), knob.key) != nullptr;
  throw InputError(unknown_name(only_rules ? "rule" : "rule or " + agent.agent + " parameter", knob.key,
                                is_the_maps ? std::vector{"map." + knob.key} : numbers_among(owners)));
}

void name_knobs(Knobs& knobs) {
  for (Knob& knob : knobs) {
    const auto namesakes = [&](KnobKind kind) {
      return std::ranges::count_if(
          knobs, [&](const Knob& other) { return other.key == knob.key && other.kind == kind; });
    };
    knob.name = knob.key;
    if (knob.kind == KnobKind::map) knob.name.insert(0, map_knob_prefix);
    if (knob.kind == KnobKind::rule && namesakes(KnobKind::agent) > 0) knob.name.insert(0, rule_knob_prefix);
    if (namesakes(knob.kind) > 1) throw InputError(in_quotes(knob.name) + " is given twice");
  }
}

}  // namespace

double Knob::along(double share) const {
  if (share == 0 || share == 1) return share == 0 ? from() : to();
  return rounded(std::lerp(from(), to(), share), (high - low) * 1e-7);
}

std::optional<double> Knob::between(double lower, double upper) const {
  // Most parameters are floats, which hold about seven digits.
  const double finest = whole ? 1 : std::max((high - low) * 1e-5, std::max(-lower, upper) * 1e-6);
  if (upper - lower <= finest) return std::nullopt;
  return rounded((lower + upper) / 2, (upper - lower) / 8);
}

double Knob::rounded(double value, double slack) const {
  if (whole) return std::round(value) + 0.0;
  if (std::abs(value) <= slack) return 0;
  for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits) {
    const double short_value = parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
    if (std::abs(short_value - value) <= slack) return short_value;
  }
  return value;
}

Knobs parse_knobs(const Registry& registry, const MatchSpec& match, const std::vector<std::string>& texts,
                  bool whole) {
  constexpr std::size_t most_knobs = 8;
  checked_layout(registry, match.plan);
  Knobs knobs;
  knobs.reserve(texts.size());
  with_place(tune_flag, [&] {
    if (texts.size() > most_knobs) throw InputError(fmt::format("at most {} ranges at once", most_knobs));
    for (const std::string& text : texts) {
      Knob& knob = knobs.emplace_back(knob_as_written(text));
      identify(knob, registry, match);
      const bool stays_real = texts.size() > 1 && has_decimal_point(text);
      knob.whole = knob.whole || (whole && !stays_real);
      knob.may_be_whole = knob.may_be_whole && !knob.whole && !stays_real;
      if (knob.whole && !has_whole_ends(knob))
        throw InputError(in_quotes(knob.key) + " takes whole numbers only");
    }
    name_knobs(knobs);
  });
  for (const double end : {0.0, 1.0}) {
    const MatchSpec there = turned(match, knobs, point_along(knobs, end));
    checked_layout(registry, there.plan);
    if (const MapGenerator* generator = generator_of(registry, there)) {
      const Instance parameters(generator->parameters());
      configure({parameters.ref()}, there.map_settings, generator->name() + " parameter");
    }
  }
  return knobs;
}

bool has_kind(const Knobs& knobs, KnobKind kind) { return std::ranges::count(knobs, kind, &Knob::kind) > 0; }

Point point_along(const Knobs& knobs, double share) {
  Point point;
  point.reserve(knobs.size());
  for (const Knob& knob : knobs) point.push_back(knob.along(share));
  return point;
}

MatchSpec turned(MatchSpec match, const Knobs& knobs, const Point& point) {
  const std::array by_kind{&match.plan.teams.front().settings, &match.plan.rules, &match.map_settings};
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    by_kind.at(static_cast<std::size_t>(knobs[i].kind))
        ->push_back({knobs[i].key, fmt::format("{}", point.at(i)), tune_flag});
  }
  return match;
}

std::string point_text(const Knobs& knobs, const Point& point) {
  std::string text;
  for (std::size_t i = 0; i < knobs.size(); ++i)
    text += fmt::format("{}{}={}", i == 0 ? "" : ", ", knobs[i].name, point.at(i));
  return text;
}

}  // namespace holmgang::lab::balancing
