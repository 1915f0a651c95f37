// Measures how the bots of Tanks' Assault rank, and whether they get stuck or flicker between states.
//
//   tanks_survey GENERATOR MAPS AGENT... vs AGENT... [--RULE=VALUE...]
//
// Each agent before `vs` plays each one after it once on every map, so the matches of a row are independent.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "holmgang/ai/estimate.hpp"
#include "holmgang/built_ins.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/hosting.hpp"
#include "holmgang/tanks/senses.hpp"

namespace {

using namespace holmgang;

/// Looks over one seat's shoulder, every turn.
class Onlooker {
 public:
  void look(const tanks::SeenTank& tank, const std::string& state, float time) {
    static const std::set<std::string> driving{"Chase", "Find", "Hunt"};
    if (!driving.contains(state) || !tank.alive || ground_distance(mark_, tank.position) > 4)
      std::tie(mark_, marked_at_) = std::pair(tank.position, time);
    stuck = stuck || time > marked_at_ + 15;
    if (state == state_) return;
    if (state == earlier_state_ && time < changed_at_ + 0.45F) ++flickers;
    earlier_state_ = std::exchange(state_, state);
    changed_at_ = time;
  }

  bool stuck = false;  ///< It has tried to drive for 15 s and not got 4 m away.
  int flickers = 0;    ///< Returns to a state within half a second of leaving it.

 private:
  Vec3 mark_{};
  float marked_at_ = 0, changed_at_ = 0;
  std::string state_, earlier_state_;
};

class Row {
 public:
  Row(std::string first, std::string second) : agents{std::move(first), std::move(second)} {}

  void play(Match match) {
    std::vector<Onlooker> onlookers(match.layout().team_of_seat.size());
    while (!match.over()) {
      if (match.at_turn()) {
        const auto& seen = *static_cast<const tanks::Observation*>(match.observe(0).data);
        for (const tanks::SeenTank& tank : seen.tanks)
          onlookers[tank.seat].look(tank, match.agent_state(tank.seat), seen.time);
      }
      match.step();
    }
    add(match.result());
    if (std::ranges::any_of(onlookers, &Onlooker::stuck)) stuck_seeds_.push_back(match.config().seed);
    for (const Onlooker& onlooker : onlookers) flickers_ += onlooker.flickers;
  }

  void print() const {
    const double count = matches_;
    const ai::Estimate share = ai::estimate_share(wins_, matches_);
    const double damage = damage_ / count;
    const double variance = (damage_squares_ - count * damage * damage) / (count - 1);
    fmt::print(
        "{} vs {}\n  wins {:.1f}% ({:.1f} to {:.1f}), takes {:.0f} +-{:.0f} damage; {} drawn, {} out of "
        "time, "
        "{:.0f} s, {:.1f} kills; {:.2f} flickers a match, stuck on seeds {{{}}}\n",
        agents[0], agents[1], 100 * share.value, 100 * share.low, 100 * share.high, damage,
        ai::estimate_with_error(0, std::sqrt(std::max(0., variance) / count)).high, draws_, out_of_time_,
        seconds_ / count, kills_ / count, flickers_ / count, fmt::join(stuck_seeds_, " "));
  }

  std::array<std::string, 2> agents;

 private:
  void add(const MatchResult& result) {
    ++matches_;
    wins_ += result.winner == 0 ? 1 : 0;
    draws_ += result.winner ? 0 : 1;
    out_of_time_ += result.end == "time_limit" ? 1 : 0;
    seconds_ += result.game_seconds;
    double taken = 0;
    for (const PlayerResult& player : result.teams[0].players) {
      taken += player.stats["damage_taken"].number();
      kills_ += player.stats["kills"].number();
    }
    damage_ += taken;
    damage_squares_ += taken * taken;
    for (const TeamResult& team : result.teams) {
      for (const PlayerResult& player : team.players) {
        if (!player.error.empty())
          throw std::runtime_error(fmt::format("{} on seed {}: {}", player.agent, result.seed, player.error));
      }
    }
  }

  int matches_ = 0, wins_ = 0, draws_ = 0, out_of_time_ = 0, flickers_ = 0;
  double seconds_ = 0, kills_ = 0, damage_ = 0, damage_squares_ = 0;
  std::vector<Seed> stuck_seeds_;
};

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto versus = std::ranges::find(words, "vs");
  if (versus == words.end() || versus - words.begin() < 3 || std::stoi(words[1]) < 2)
    throw std::invalid_argument("usage: tanks_survey GENERATOR MAPS AGENT... vs AGENT... [--RULE=VALUE...]");
  MatchSpec spec{.plan = {.game = "tanks"}, .map = words[0]};
  std::vector<Row> rows;
  for (const std::string& word : std::span(versus + 1, words.end())) {
    if (word.starts_with("--")) {
      spec.plan.rules.push_back(parse_setting(word.substr(2), word));
    } else {
      for (const std::string& first : std::span(words.begin() + 2, versus)) rows.emplace_back(first, word);
    }
  }
  const Registry registry = built_ins();
  const GameEntry& game = registry.game(spec.plan.game);
  for (spec.plan.seed = 1; spec.plan.seed <= std::stoull(words[1]); ++spec.plan.seed) {
    SharedMap map;
    for (Row& row : rows) {
      spec.plan.teams = {parse_agent(game, row.agents[0]), parse_agent(game, row.agents[1])};
      if (!map) map = map_for(registry, spec);
      row.play(Match(registry, resolve(registry, spec.plan), map));
    }
  }
  for (const Row& row : rows) row.print();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
