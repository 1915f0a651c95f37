// Measures whether Steal Tower is fair, whether its classes are even, and how its bots rank.
//
//   steal_tower_survey starts|classes|mixes|stealing|bots|idling FIELDS [RULE=VALUE...]

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"

namespace {

using namespace holmgang;

using Names = std::vector<std::string>;

/// A whole number of turns of any table.
constexpr int matches_to_judge_a_field = 60;

/// A draw is shared among those who lead.
struct Table {
  explicit Table(std::size_t seats) : wins_by_agent(seats), wins_by_seat(seats), wins_by_home(seats) {}

  std::vector<double> wins_by_agent, wins_by_seat, wins_by_home;
  double matches = 0, finished = 0, seconds = 0, thefts = 0, jumps = 0;

  std::string shares(const std::vector<double>& wins) const {
    Names texts;
    for (const double count : wins) texts.push_back(fmt::format("{:.1f}%", 100 * count / matches));
    return fmt::format("{}", fmt::join(texts, " "));
  }

  /// The mean for one seat of each agent.
  std::string shares_of(const Names& agents) const {
    std::map<std::string, double> wins;
    for (std::size_t i = 0; i < agents.size(); ++i)
      wins[agents[i]] += wins_by_agent[i] / static_cast<double>(std::ranges::count(agents, agents[i]));
    Names texts;
    for (const auto& [agent, count] : wins)
      texts.push_back(fmt::format("{} x {} {}", std::ranges::count(agents, agent), agent, shares({count})));
    return fmt::format("{}", fmt::join(texts, ", "));
  }

  void add(Match& match, int first_agent) {
    const MatchResult result = match.result();
    const Value frame = to_value(match.frame());
    const double best = std::ranges::max(result.teams, {}, &TeamResult::score).score;
    const auto leaders = static_cast<double>(std::ranges::count(result.teams, best, &TeamResult::score));
    for (std::size_t seat = 0; seat < result.teams.size(); ++seat) {
      const double share = result.teams[seat].score == best ? 1 / leaders : 0;
      wins_by_agent[(first_agent + seat) % result.teams.size()] += share;
      wins_by_seat[seat] += share;
      wins_by_home[static_cast<int>(frame["players"].list()[seat]["warehouse"]["id"].number())] += share;
      thefts += result.teams[seat].players[0].stats["thefts"].number();
      jumps += result.teams[seat].players[0].stats["jumps"].number();
    }
    ++matches;
    finished += result.end == "tower" ? 1 : 0;
    seconds += result.game_seconds;
  }
};

class Survey {
 public:
  Survey(Seed fields, Settings rules) : fields_(fields), rules_(std::move(rules)) {}

  /// Plays that many matches on each field, turning the table and taking a new seed each time.
  void play(const Names& agents, int matches) {
    Table table(agents.size());
    const double even = 1.0 / static_cast<double>(agents.size());
    double home_variance = 0;
    MatchSpec spec{.plan = {.game = "steal-tower", .rules = rules_}};
    for (const std::string& agent : agents)
      spec.plan.teams.push_back(parse_agent(registry_.game(spec.plan.game), agent));
    for (Seed field = 1; field <= fields_; ++field) {
      spec.plan.seed = field;
      SharedMap& map = maps_[{agents.size(), field}];
      if (!map) map = map_for(registry_, spec);
      const std::vector<double> before = table.wins_by_home;
      for (int first = 0; first < matches; ++first) {
        spec.plan.seed = derive_seed(field, "match", first);
        Match match(registry_, resolve(registry_, spec.plan), map);
        while (!match.over()) match.step();
        table.add(match, first);
        std::ranges::rotate(spec.plan.teams, spec.plan.teams.begin() + 1);
      }
      // Homes could be unequal on every field and still even out over all. Chance alone explains the last
      // term.
      for (std::size_t home = 0; home < before.size(); ++home) {
        const double edge = (table.wins_by_home[home] - before[home]) / matches - even;
        home_variance += even * (edge * edge - even * (1 - even) / matches) / static_cast<double>(fields_);
      }
    }
    fmt::print("{}\n  +-{:.1f} in {} matches; {:.1f}% finished, {:.0f} s, {:.1f} thefts, {:.1f} jumps\n",
               table.shares_of(agents), 196 * std::sqrt(even * (1 - even) / table.matches), table.matches,
               100 * table.finished / table.matches, table.seconds / table.matches,
               table.thefts / table.matches, table.jumps / table.matches);
    if (matches < matches_to_judge_a_field) return;
    fmt::print("  seats {}; homes {}; within a field, homes deviate by {:.1f} points\n",
               table.shares(table.wins_by_seat), table.shares(table.wins_by_home),
               100 * std::sqrt(std::max(0., home_variance)));
  }

 private:
  Registry registry_ = built_ins();
  Seed fields_;
  Settings rules_;
  std::map<std::pair<std::size_t, Seed>, SharedMap> maps_;
};

std::map<std::string, std::vector<Names>> tables() {
  const std::string builder = "greedy";
  const std::string thief = "greedy:class=thief";
  const std::string strongman = "greedy:class=strongman";
  std::map<std::string, std::vector<Names>> all{
      {"classes",
       {{builder, thief},
        {builder, strongman},
        {thief, strongman},
        {builder, thief, strongman},
        {builder, thief, strongman, builder, thief, strongman}}},
      {"mixes",
       {{builder, thief, strongman, builder},
        {builder, thief, strongman, thief},
        {builder, thief, strongman, strongman},
        {builder, thief, strongman, builder, thief},
        {builder, thief, strongman, builder, strongman},
        {builder, thief, strongman, thief, strongman}}},
      {"bots", {{"greedy", "markov"}, {"greedy", "casual"}, {"casual", "markov"}}}};
  for (int builders = 2; builders <= 6; ++builders) {
    for (const char* agent : {"greedy", "markov"}) all["starts"].emplace_back(builders, agent);
    for (const char* agent :
         {"greedy:spite=1000", "greedy:spite=1000,class=thief", "markov", "markov:class=thief"})
      all["stealing"].emplace_back(builders, agent);
  }
  for (const char* chance : {"0", "0.1", "0.2", "0.35", "0.5", "0.75", "1"})
    all["idling"].push_back({fmt::format("markov:idle_chance={}", chance), "casual"});
  return all;
}

}  // namespace

int main(int argc, char** argv) try {
  const Names words(argv + 1, argv + argc);
  if (words.size() < 2 || !tables().contains(words[0]) || std::stoi(words[1]) < 1)
    throw std::invalid_argument(
        "usage: steal_tower_survey starts|classes|mixes|stealing|bots|idling FIELDS [RULE=VALUE...]");
  Settings rules;
  for (const std::string& word : std::span(words).subspan(2)) rules.push_back(parse_setting(word, word));
  Survey survey(std::stoull(words[1]), rules);
  const std::vector<Names> chosen = tables().at(words[0]);
  for (const Names& agents : chosen)
    survey.play(agents, words[0] == "starts" ? matches_to_judge_a_field : static_cast<int>(agents.size()));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
