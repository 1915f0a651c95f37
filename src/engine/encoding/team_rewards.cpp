#include "holmgang/encoding/team_rewards.hpp"

#include <algorithm>

namespace holmgang {

void reward_field(Fields& f, const char* name, double& weight, const char* help) {
  f(name, weight).range(-1e6, 1e6).help(help);
}

void TeamRewards::apply(const Layout& layout, const std::optional<Ending>& ending,
                        std::span<double> merits) const {
  for (int team = 0; team < std::ssize(layout.teams); ++team) {
    double sum = 0;
    for (Seat seat = 0; seat < layout.seats(); ++seat)
      sum += layout.team_of_seat[seat] == team ? merits[seat] : 0;
    const double mean = sum / static_cast<double>(std::ranges::count(layout.team_of_seat, team));
    double outcome = 0;
    if (ending && ending->winner) outcome = ending->winner == team ? reward_win : -reward_win;
    for (Seat seat = 0; seat < layout.seats(); ++seat) {
      if (layout.team_of_seat[seat] == team)
        merits[seat] = (1 - team_spirit) * merits[seat] + team_spirit * mean + outcome;
    }
  }
}

void TeamRewards::fields(Fields& f) {
  reward_field(f, "reward_win", reward_win, "For each winner; each loser gets its negative");
  f("team_spirit", team_spirit)
      .range(0, 1)
      .help("At 0 a seat gets its own reward, at 1 the mean of its team's");
}

}  // namespace holmgang
