#include "lab/report/conclusion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/text.hpp"

namespace holmgang::lab {
namespace {

/// What the intervals say of the first agent's lead over the others, who are all in its group.
struct Supremacy {
  std::vector<std::string> contenders;  ///< Those whom it may not lead, best first.
  double least_lead = HUGE_VAL;         ///< Over any other.
};

/// Only neighbours' leads have intervals. The error of a longer lead is at most the sum of its steps' errors,
/// and at most the sum of the two ratings' errors, so either gives it a safe low end.
Supremacy supremacy_among(const std::vector<Rating>& agents) {
  Supremacy found;
  double by_steps = 0;
  for (std::size_t i = 1; i < agents.size(); ++i) {
    by_steps += agents[i - 1].lead.value_or(ai::Estimate{}).low;
    const double lead = std::floor(i == 1 ? by_steps : std::max(by_steps, agents[0].low - agents[i].high));
    found.least_lead = std::min(found.least_lead, lead);
    if (lead <= 0 || agents[i].flag == RatingFlag::unbeaten) found.contenders.push_back(agents[i].name);
  }
  return found;
}

/// "'a'", "'a' or 'b'", or "'a' or 3 others".
std::string any_of_these(const std::vector<std::string>& names) {
  if (names.size() == 1) return in_quotes(names[0]);
  return fmt::format("{} or {}", in_quotes(names[0]),
                     names.size() == 2 ? in_quotes(names[1]) : fmt::format("{} others", names.size() - 1));
}

std::string verdict_on(const Ratings& ratings, bool fixed_roles) {
  const std::vector<Rating>& agents = ratings.agents;
  if (ratings.groups > 1) {
    return fmt::format("No agent can be called the best, because they fall into {} groups {}", ratings.groups,
                       ratings.has_double_forfeits ? "with no match between them that either side finished"
                                                   : "that never met");
  }
  const std::string first = in_quotes(agents[0].name);
  for (const Cycle& cycle : ratings.cycles) {
    if (const auto* const loss = std::ranges::find(cycle, 0U, &CycleWin::loser); loss != cycle.end()) {
      return fmt::format(
          "{} beats the top-ranked {} beyond chance, as part of a cycle, so who is best depends on the "
          "opponent",
          in_quotes(agents[loss->winner].name), first);
    }
  }
  const auto level = std::ranges::count(agents, 1, &Rating::rank);
  if (level == 2) return fmt::format("{} and {} are level at the top", first, in_quotes(agents[1].name));
  if (level > 2) return fmt::format("{} and {} others are level at the top", first, level - 1);

  const auto [contenders, least_lead] = supremacy_among(agents);
  if (!contenders.empty()) {
    return fmt::format(
        "{} has the highest rating, but the 95% intervals do not show that it is better than {}", first,
        any_of_these(contenders));
  }
  return fmt::format("{} {} {} by at least {:.0f} Elo, with 95% confidence", first,
                     fixed_roles ? "leads" : "is the strongest, and leads",
                     agents.size() == 2 ? in_quotes(agents[1].name) : "each of the others", least_lead);
}

/// Names the best agent whose results may owe something to a crash or to the clock. Empty if there is none.
std::string mishaps_among(const std::vector<Rating>& agents,
                          const std::map<std::string, FaultSummary>& faults) {
  std::string words;
  int others = 0;
  for (const Rating& agent : agents) {
    const auto found = faults.find(agent.name);
    if (found == faults.end() || found->second.crashes + found->second.timeouts == 0) continue;
    const FaultSummary& own = found->second;
    if (!words.empty()) {
      ++others;
    } else if (own.crashes > 0) {
      words = fmt::format("{} crashed in {} of its {} matches", in_quotes(agent.name), own.crashes,
                          agent.matches);
    } else {
      words = fmt::format("{} was late on {} of its turns", in_quotes(agent.name), own.timeouts);
    }
  }
  return others == 0 ? words : fmt::format("{}, and {} more crashed or ran late", words, others);
}

}  // namespace

std::string conclusion_of(const Ratings& ratings, const std::map<std::string, FaultSummary>& faults,
                          bool fixed_roles) {
  if (ratings.agents.size() < 2) return "There are no results yet.";
  std::string sentence = verdict_on(ratings, fixed_roles);
  const std::string mishaps = mishaps_among(ratings.agents, faults);
  if (fixed_roles) sentence += "; the sides were not swapped, so a rating includes its role's advantage";
  if (!mishaps.empty()) sentence += (fixed_roles ? ", and " : "; note that ") + mishaps;
  return sentence + ".";
}

}  // namespace holmgang::lab
