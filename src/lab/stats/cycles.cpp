#include "lab/stats/cycles.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <map>
#include <numeric>

namespace holmgang::lab {
namespace {

/// A pairing's trials that were not even.
struct DecisiveTrials {
  std::int64_t narrow = 0;  ///< Single matches, and pairs with one draw. Each weighs 1.
  std::int64_t sweeps = 0;  ///< Pairs that one agent won twice. Each weighs 2.
  std::int64_t lead = 0;    ///< The weight that the first agent won, less that of the second.

  explicit DecisiveTrials(const ResultTally::Pairing& counts)
      : narrow(std::int64_t{counts.singles[0]} + counts.singles[2] + counts.pairs[1] + counts.pairs[3]),
        sweeps(std::int64_t{counts.pairs[0]} + counts.pairs[4]),
        lead(std::int64_t{counts.half_points()} - counts.matches()) {}

  std::int64_t count() const { return narrow + sweeps; }
  std::int64_t weight() const { return narrow + 2 * sweeps; }
};

/// A false cycle needs a win against the true order, and each pairing can give one. So Bonferroni's
/// correction divides by the pairings. As in Tarone's, those that are too short ever to pass do not count.
class SignFlipTest {
 public:
  explicit SignFlipTest(const ResultTally& tally) {
    constexpr double overall_level = 0.05;
    std::array<std::size_t, most_exact + 1> by_trials{};
    tally.for_each([&](std::uint16_t /*a*/, std::uint16_t /*b*/, const ResultTally::Pairing& counts) {
      ++by_trials.at(std::min(DecisiveTrials(counts).count(), most_exact));
    });
    std::size_t tested = tally.pairings();
    while (std::ldexp(static_cast<double>(tested), -fewest_trials_) > overall_level)
      tested -= by_trials.at(fewest_trials_++);
    level_ = overall_level / static_cast<double>(std::max<std::size_t>(tested, 1));
  }

  bool is_beyond_chance(const DecisiveTrials& trials) {
    return trials.count() >= fewest_trials_ && chance_of_lead(trials) <= level_;
  }

 private:
  static constexpr std::int64_t most_exact = 64;

  /// That coin flips would give the leader at least its lead.
  double chance_of_lead(const DecisiveTrials& trials) {
    const std::int64_t lead = std::abs(trials.lead);
    if (trials.count() <= most_exact) return tails_of(trials).at((trials.weight() + lead) / 2);
    const double half_step = trials.narrow > 0 ? 1 : 2;
    const auto variance = static_cast<double>(trials.narrow + 4 * trials.sweeps);
    return std::erfc((static_cast<double>(lead) - half_step) / std::sqrt(2 * variance)) / 2;
  }

  /// For each weight, the chance of winning at least so much.
  const std::vector<double>& tails_of(const DecisiveTrials& trials) {
    std::vector<double>& chances = tails_[{trials.narrow, trials.sweeps}];
    if (!chances.empty()) return chances;
    chances.resize(trials.weight() + 1);
    chances.front() = 1;
    for (std::int64_t trial = 0; trial < trials.count(); ++trial) {
      const std::int64_t weight = trial < trials.narrow ? 1 : 2;
      for (std::int64_t won = trials.weight(); won >= 0; --won)
        chances[won] = (chances[won] + (won >= weight ? chances[won - weight] : 0)) / 2;
    }
    std::partial_sum(chances.rbegin(), chances.rend(), chances.rbegin());
    return chances;
  }

  int fewest_trials_ = 0;
  double level_ = 0;
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<double>> tails_;
};

/// The agents go by their places among the tally's names.
struct ProvenWin {
  float share = 0;
  std::uint16_t winner = 0, loser = 0;
};

double leaders_share(const ResultTally::Pairing& counts) {
  const double share = counts.half_points() / (2.0 * counts.matches());
  return std::max(share, 1 - share);
}

/// The widest first.
std::vector<ProvenWin> proven_wins(const ResultTally& tally) {
  SignFlipTest test(tally);
  std::vector<ProvenWin> wins;
  tally.for_each([&](std::uint16_t a, std::uint16_t b, const ResultTally::Pairing& counts) {
    const DecisiveTrials trials(counts);
    if (!test.is_beyond_chance(trials)) return;
    if (trials.lead < 0) std::swap(a, b);
    wins.push_back({static_cast<float>(leaders_share(counts)), a, b});
  });
  std::ranges::sort(wins, [](const ProvenWin& one, const ProvenWin& other) {
    if (one.share != other.share) return one.share > other.share;
    return one.winner != other.winner ? one.winner < other.winner : one.loser < other.loser;
  });
  return wins;
}

/// In the order in which `wins` close them.
std::vector<std::array<std::size_t, 3>> first_triangles(const std::vector<ProvenWin>& wins,
                                                        std::size_t agents, std::size_t most) {
  std::vector<std::bitset<most_rated_agents>> beats(agents), loses_to(agents);
  std::vector<std::array<std::size_t, 3>> triangles;
  for (const auto& [share, winner, loser] : wins) {
    beats[winner].set(loser);
    loses_to[loser].set(winner);
    const auto thirds = beats[loser] & loses_to[winner];
    if (thirds.none()) continue;
    for (std::size_t third = 0; third < agents; ++third) {
      if (triangles.size() == most) return triangles;
      if (thirds[third]) triangles.push_back({winner, loser, third});
    }
  }
  return triangles;
}

}  // namespace

std::vector<Cycle> find_cycles(const ResultTally& tally, const std::vector<Rating>& rated, std::size_t most) {
  std::vector<std::size_t> by_name(rated.size());
  std::iota(by_name.begin(), by_name.end(), 0);
  std::ranges::sort(by_name, {}, [&](std::size_t place) { return std::string_view(rated[place].name); });

  std::vector<Cycle> cycles;
  for (std::array<std::size_t, 3> agents : first_triangles(proven_wins(tally), rated.size(), most)) {
    for (std::size_t& agent : agents) agent = by_name[agent];
    std::ranges::rotate(agents, std::ranges::min_element(agents));
    Cycle& cycle = cycles.emplace_back();
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      const std::size_t winner = agents.at(i), loser = agents.at((i + 1) % agents.size());
      const auto& [first, second] = std::minmax(rated[winner].name, rated[loser].name);
      const ResultTally::Pairing& counts = *tally.find(first, second);
      cycle.at(i) = {winner, loser, leaders_share(counts), counts.matches()};
    }
  }
  return cycles;
}

}  // namespace holmgang::lab
