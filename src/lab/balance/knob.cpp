#include "lab/balance/knob.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/text.hpp"
#include "lab/play/batch.hpp"

namespace holmgang::lab::balancing {
namespace {

constexpr const char* tune_flag = "--tune";

Knob knob_as_written(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::size_t dots = text.find("..", equals);
  std::optional<double> low;
  std::optional<double> high;
  if (dots != std::string_view::npos && text.find("...") == std::string_view::npos) {
    low = parse_number(trimmed(text.substr(equals + 1, dots - equals - 1)));
    high = parse_number(trimmed(text.substr(dots + 2)));
  }
  std::string key = lower_case(trimmed(text.substr(0, equals)));
  if (!low || !high || key.empty())
    throw InputError("expected KEY=LOW..HIGH, such as aim_error=0..10, not " + in_quotes(text));
  if (*low >= *high) throw InputError(fmt::format("{} must be below {}", *low, *high));
  constexpr double largest = 1e15;
  if (*low < -largest || *high > largest) throw InputError("the range must lie within -1e15..1e15");
  if (key.starts_with("map."))
    throw InputError("a map's parameter cannot be tuned, as values share their maps");
  return {std::move(key), *low + 0.0, *high + 0.0};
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

/// Fills in what the knob's declaration says. A program declares nothing, so it gets any other key.
void identify(Knob& knob, const GameEntry& game, const AgentSpec& agent) {
  constexpr std::string_view rule_prefix = "rules.";
  const bool only_rules = knob.key.starts_with(rule_prefix);
  std::vector<const Type*> owners;
  if (only_rules) {
    knob.key.erase(0, rule_prefix.size());
  } else if (!agent.members.empty()) {
    if (field_named(*game.rules, knob.key) == nullptr) {
      throw InputError(fmt::format(
          "{} is not a rule, and only rules can be tuned for the mixed team {}; tune a member on its own",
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

  std::vector<std::string> numbers;
  for (const Type* owner : owners) {
    if (const Field* field = field_named(*owner, knob.key)) {
      if (!holds_a_number(*field)) throw InputError(in_quotes(knob.key) + " is not a number");
      knob.key = field->name;
      knob.is_rule = owner == game.rules;
      knob.whole = kind_held_by(*field) == Kind::integer;
      knob.unit = field->unit_name;
      return;
    }
    for (const Field& field : owner->fields) {
      if (holds_a_number(field)) numbers.push_back(field.name);
    }
  }
  if (!may_be_undeclared)
    throw InputError(
        unknown_name(only_rules ? "rule" : "rule or " + agent.agent + " parameter", knob.key, numbers));
}

}  // namespace

Setting Knob::set_to(double value) const { return {key, fmt::format("{}", value), tune_flag}; }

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

Knob parse_knob(const Registry& registry, const MatchPlan& plan, std::string_view text, bool whole) {
  checked_layout(registry, plan);
  Knob knob = with_place(tune_flag, [&] {
    Knob written = knob_as_written(text);
    identify(written, registry.game(plan.game), plan.teams.front());
    written.whole = written.whole || whole;
    if (written.whole && (written.low != std::round(written.low) || written.high != std::round(written.high)))
      throw InputError(in_quotes(written.key) + " takes whole numbers only");
    return written;
  });
  for (const double end : {knob.low, knob.high}) checked_layout(registry, turned(plan, knob, end));
  return knob;
}

MatchPlan turned(MatchPlan plan, const Knob& knob, double value) {
  (knob.is_rule ? plan.rules : plan.teams.front().settings).push_back(knob.set_to(value));
  return plan;
}

}  // namespace holmgang::lab::balancing
