#include "lab/balance/summary.hpp"

#include <fmt/format.h>

#include <cmath>

namespace holmgang::lab::balancing {
namespace {

const std::string& label_of(const AgentSpec& agent) { return agent.name.empty() ? agent.agent : agent.name; }

std::string why_missed(const Knob& knob, const Curve& curve, const Answer& answer) {
  const std::string target = percent_text(answer.target);
  const std::string got =
      fmt::format("{} at {}={}", percent_text(answer.measured.rate()), knob.key, answer.value);
  if (!answer.crosses)
    return fmt::format("{} is out of reach from {} to {}. The nearest is {}.", target, knob.low, knob.high,
                       got);
  for (const double crossing : curve.crossings(answer.target)) {
    const auto [lower, upper] = curve.bracket(crossing);
    if ((answer.value == lower || answer.value == upper) && !knob.between(lower, upper)) {
      return fmt::format("{} is out of reach: between {} and {} the win rate jumps from about {} to {}.",
                         target, lower, upper, percent_text(curve.at(lower).rate),
                         percent_text(curve.at(upper).rate));
    }
  }
  return fmt::format("{} was missed. The curve passes through it, but the measurement gave {}.", target, got);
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
  const Knob& knob = request.knob;
  const Trend trend = trend_of(findings.samples);
  std::vector<std::string> notes;
  if (trend.rises && trend.falls) {
    notes.push_back(fmt::format(
        "The response is not monotonic: the win rate both rises and falls as {} grows. Other values may give "
        "the same rates, and a narrower range chooses among them.",
        knob.key));
  } else if (!trend.rises && !trend.falls) {
    notes.push_back(
        fmt::format("From {} to {}, {} has no clear effect on the win rate.", knob.low, knob.high, knob.key));
  }
  const Curve curve(findings.samples);
  for (const Answer& answer : findings.answers) {
    if (!answer.reached) {
      notes.push_back(why_missed(knob, curve, answer));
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
  const Knob& knob = request.knob;
  Value::List results, samples, opponents;
  for (const Answer& answer : findings.answers) {
    Value result =
        with_rate({{"target", answer.target}, {"value", answer.value}}, answer.measured, request.one_map);
    result.set("reached", answer.reached);
    result.set("attempts", answer.attempts);
    results.push_back(std::move(result));
  }
  for (const auto& [value, sample] : findings.samples)
    samples.emplace_back(with_rate({{"value", value}}, sample, request.one_map));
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
                       {"tune", Value::Object{{"key", knob.key},
                                              {"low", knob.low},
                                              {"high", knob.high},
                                              {"rule", knob.is_rule},
                                              {"whole", knob.whole},
                                              {"unit", knob.unit}}},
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
