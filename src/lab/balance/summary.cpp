#include "lab/balance/summary.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace holmgang::lab::balancing {
namespace {

const std::string& label_of(const AgentSpec& agent) { return agent.name.empty() ? agent.agent : agent.name; }

/// "3", or for several knobs "(aim_error=3, sight=40)".
std::string rung_text(const Ladder& ladder, double position) {
  return ladder.has_several() ? "(" + ladder.text_at(position) + ")" : fmt::format("{}", position);
}

std::string range_text(const Ladder& ladder) {
  return rung_text(ladder, ladder.axis().low) + " to " + rung_text(ladder, ladder.axis().high);
}

std::string why_missed(const Ladder& ladder, const Curve& curve, const Answer& answer) {
  const std::string target = percent_text(answer.target);
  const std::string got =
      fmt::format("{} at {}", percent_text(answer.measured.rate()), ladder.text_at(answer.value));
  if (!answer.crosses)
    return fmt::format("{} is out of reach from {}. The nearest is {}.", target, range_text(ladder), got);
  for (const double crossing : curve.crossings(answer.target)) {
    const auto [lower, upper] = curve.bracket(crossing);
    if ((answer.value == lower || answer.value == upper) && !ladder.axis().between(lower, upper)) {
      return fmt::format("{} is out of reach: between {} and {} the win rate jumps from about {} to {}.",
                         target, rung_text(ladder, lower), rung_text(ladder, upper),
                         percent_text(curve.at(lower).rate), percent_text(curve.at(upper).rate));
    }
  }
  return fmt::format("{} was missed. The curve passes through it, but the measurement gave {}.", target, got);
}

/// Ranges that were all written from strong to weak agree with each other, and need no word.
std::vector<std::string> notes_on_directions(const Request& request, const Findings& findings) {
  const Knobs& knobs = findings.ladder.knobs();
  std::vector<std::string> notes, reversed;
  for (std::size_t i = 0; i < findings.effects.size(); ++i) {
    const std::string way = fmt::format("from {} to {}", knobs[i].from(), knobs[i].to());
    if (knobs[i].descends != request.knobs[i].descends) reversed.push_back(knobs[i].name + " " + way);
    if (findings.effects[i] != Effect::unclear) continue;
    notes.push_back(fmt::format(
        "{} alone has no clear effect on the win rate, so its direction is a guess: it runs {}. Write its "
        "range the other way round to reverse that.",
        knobs[i].name, way));
  }
  if (!reversed.empty() && reversed.size() < knobs.size()) {
    notes.insert(notes.begin(), fmt::format("As written, the ranges pulled against each other, so the ladder "
                                            "runs {}. --as-written keeps their directions.",
                                            fmt::join(reversed, " and ")));
  }
  return notes;
}

Value values_at(const Ladder& ladder, double position) {
  const Point point = ladder.at(position);
  Value values = Value::Object{};
  for (std::size_t i = 0; i < point.size(); ++i) values.set(ladder.knobs()[i].name, point[i]);
  return values;
}

Value::List range_rows(const Request& request, const Findings& findings) {
  const Knobs& knobs = findings.ladder.knobs();
  Value::List rows;
  rows.reserve(knobs.size());
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    const Knob& knob = knobs[i];
    rows.emplace_back(Value::Object{
        {"key", knob.name},
        {"kind", std::string(name_of(knob.kind))},
        {"from", knob.from()},
        {"to", knob.to()},
        {"whole", knob.whole},
        {"unit", knob.unit},
        {"reversed", knob.descends != request.knobs[i].descends},
        {"effect", findings.effects.empty() ? Value() : Value(std::string(name_of(findings.effects[i])))}});
  }
  return rows;
}

std::string fault_note(const AgentFaults& faults, std::int64_t matches) {
  std::string note =
      fmt::format("{} had faults in {} of {} matches", faults.example.agent, faults.matches, matches);
  if (faults.crashes > 0) note += fmt::format(", and crashed in {}", faults.crashes);
  return note + ". They count as played. The first: " +
         (faults.example.error.empty() ? "it timed out" : faults.example.error);
}

Value::Object with_rate(Value::Object members, const Sample& sample, bool one_map) {
  const ai::Estimate rate = sample.estimate();
  members.insert(members.end(), {{"win_rate", rate.value},
                                 {"low", rate.low},
                                 {"high", rate.high},
                                 {"matches", sample.matches()},
                                 {"maps", one_map ? 1 : sample.maps()}});
  return members;
}

Value::List curve_points(const Knob& knob, const Curve& curve) {
  constexpr int steps = 80;
  std::set<double> values(curve.knots().begin(), curve.knots().end());
  const double step = (knob.high - knob.low) / steps;
  for (int i = 1; i < steps; ++i) values.insert(knob.rounded(knob.low + i * step, step / 10));
  const auto brief = [](double rate) { return std::round(rate * 1e4) / 1e4; };
  Value::List points;
  for (const double value : values) {
    const Reading reading = curve.at(value);
    points.emplace_back(Value::Object{{"value", value},
                                      {"win_rate", brief(reading.rate)},
                                      {"low", brief(reading.low)},
                                      {"high", brief(reading.high)}});
  }
  return points;
}

Value::List fault_rows(const std::vector<AgentFaults>& all) {
  Value::List rows;
  for (const AgentFaults& faults : all) {
    if (faults.matches == 0) continue;
    rows.emplace_back(Value::Object{{"agent", faults.example.agent},
                                    {"matches", faults.matches},
                                    {"crashes", faults.crashes},
                                    {"error", faults.example.error},
                                    {"log", faults.example.log}});
  }
  return rows;
}

}  // namespace

std::string percent_text(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string line_up_of(const MatchPlan& plan) {
  std::string text = label_of(plan.teams.front());
  for (std::size_t i = 1; i < plan.teams.size(); ++i) {
    const char* before_last = i + 1 == plan.teams.size() ? " and " : ", ";
    text += (i == 1 ? " against " : before_last) + label_of(plan.teams[i]);
  }
  return text;
}

std::vector<std::string> notes_on(const Request& request, const Findings& findings) {
  const Ladder& ladder = findings.ladder;
  const Trend trend = trend_of(findings.samples);
  std::vector<std::string> notes = notes_on_directions(request, findings);
  for (std::size_t i = 0; i < request.knobs.size(); ++i) {
    if (ladder.knobs()[i].whole && !request.knobs[i].whole)
      notes.push_back(fmt::format("The agent failed on a fraction for {}, so only whole numbers were tried.",
                                  request.knobs[i].name));
  }
  if (trend.rises && trend.falls) {
    notes.push_back(fmt::format(
        "The response is not monotonic: the win rate both rises and falls {}. Other values may give "
        "the same rates, and a narrower range chooses among them.",
        ladder.has_several() ? "along the ladder" : "as " + ladder.axis().name + " grows"));
  } else if (!trend.rises && !trend.falls) {
    notes.push_back(fmt::format("From {}, {} has no clear effect on the win rate.", range_text(ladder),
                                ladder.has_several() ? "the ladder" : ladder.axis().name));
  }
  const Curve curve(findings.samples);
  for (const Answer& answer : findings.answers) {
    if (!answer.reached) {
      notes.push_back(why_missed(ladder, curve, answer));
    } else if (!answer.crosses) {
      notes.push_back(
          fmt::format("The curve stops short of {}, but its nearest point is within the tolerance.",
                      percent_text(answer.target)));
    }
  }
  for (const AgentFaults& faults : findings.faults) {
    if (faults.matches > 0) notes.push_back(fault_note(faults, findings.matches));
  }
  return notes;
}

Value summary_of(const Request& request, const Findings& findings, const std::string& command) {
  const Ladder& ladder = findings.ladder;
  const Knob& knob = ladder.axis();
  Value::List results, samples, opponents;
  for (const Answer& answer : findings.answers) {
    Value result = with_rate(
        {{"target", answer.target}, {"value", answer.value}, {"values", values_at(ladder, answer.value)}},
        answer.measured, request.one_map);
    result.set("reached", answer.reached);
    result.set("attempts", answer.attempts);
    results.push_back(std::move(result));
  }
  for (const auto& [value, sample] : findings.samples)
    samples.emplace_back(
        with_rate({{"value", value}, {"values", values_at(ladder, value)}}, sample, request.one_map));
  for (std::size_t i = 1; i < request.plan.teams.size(); ++i)
    opponents.emplace_back(label_of(request.plan.teams[i]));
  const std::vector<std::string> notes = notes_on(request, findings);
  const Trend trend = trend_of(findings.samples);
  return Value::Object{{"results", std::move(results)},
                       {"monotonic", !(trend.rises && trend.falls)},
                       {"notes", Value::List(notes.begin(), notes.end())},
                       {"game", request.plan.game},
                       {"agent", label_of(request.plan.teams.front())},
                       {"opponents", std::move(opponents)},
                       {"tune", Value::Object{{"key", knob.name},
                                              {"low", knob.low},
                                              {"high", knob.high},
                                              {"rule", knob.kind == KnobKind::rule},
                                              {"whole", knob.whole},
                                              {"unit", knob.unit}}},
                       {"ranges", range_rows(request, findings)},
                       {"tolerance", request.tolerance},
                       {"seed", request.plan.seed},
                       {"matches", findings.matches},
                       {"maps", request.one_map ? 1 : findings.maps},
                       {"command", command},
                       {"faults", fault_rows(findings.faults)},
                       {"samples", std::move(samples)},
                       {"curve", curve_points(knob, Curve(findings.samples))}};
}

}  // namespace holmgang::lab::balancing
