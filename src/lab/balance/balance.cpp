#include "lab/balance/balance.hpp"

#include <algorithm>
#include <cmath>

#include "lab/balance/steering.hpp"

namespace holmgang::lab::balancing {
namespace {

/// A map costs about as much as ten matches, and the more matches share it, the less each of them tells.
constexpr int matches_per_map = 16;
constexpr int probe_matches_per_map = 8;
constexpr int fewest_maps = 6;
constexpr int most_attempts = 2;

/// The ends, and seven values between them if the knob has so many.
std::vector<double> first_values(const Knob& knob) {
  std::vector<double> values{knob.low, knob.high};
  for (int halving = 0; halving < 3; ++halving) {
    for (std::size_t i = values.size() - 1; i > 0; --i) {
      if (const auto middle = knob.between(values[i - 1], values[i]))
        values.insert(values.begin() + static_cast<std::ptrdiff_t>(i), *middle);
    }
  }
  return values;
}

class Balancer {
 public:
  Balancer(const Registry& registry, Runner& runner, TrialStore* store, const Request& request,
           const Progress& progress)
      : request_(request),
        ladder_(request.knobs),
        player_(registry, runner, store, request.plan, request.knobs, request.team,
                [this, &progress] { progress(player_.matches(), expected_matches_, stage_); }) {}

  Findings run() {
    std::vector<Answer> answers(request_.targets.size());
    std::vector<Search> searches;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      answers[i].target = request_.targets[i];
      // The two errors together leave the tolerance nearly three standard errors away.
      searches.push_back(
          {&answers[i], {request_.targets[i], request_.tolerance / 4, 3 * request_.tolerance}});
    }
    survey(searches);
    while (!searches.empty()) {
      close_in(searches);
      measure(searches);
      std::erase_if(searches, [&](const Search& search) { return !deserves_another_attempt(search); });
      // A value that missed shows where the curve was wrong. Its matches join the search, which looks closer.
      std::set<double> missed;
      for (Search& search : searches) {
        const Answer& answer = *search.answer;
        if (missed.insert(answer.value).second) samples_[answer.value].add(answer.measured);
        search.aim.steepest_rise = request_.tolerance / 2;
      }
    }
    return {std::move(ladder_), std::move(effects_), std::move(answers), std::move(samples_),
            player_.faults(),   player_.matches(),   player_.maps()};
  }

 private:
  struct Search {
    Answer* answer;
    Aim aim;
    Advice advice;
    double ordered = 0;  ///< The matches that its orders have cost in this attempt.
  };

  void survey(std::vector<Search>& searches) {
    for (Search& search : searches) {
      search.advice.best.rate = search.aim.target;
      search.advice.matches_left = matches_to_measure(search.aim.target, search.aim);
    }
    if (ladder_.has_several() && !request_.as_written) align_knobs(matches_ahead(searches));
    Round round;
    for (const double value : first_values(ladder_.axis())) add_probe(round, value);
    // One map goes first, so that a broken agent is refused at once.
    const Round first_map{round.back()};
    round.pop_back();
    learn_from(first_map, "surveying", matches_ahead(searches) + matches_in(round));
    learn_from(round, "surveying", matches_ahead(searches));
  }

  void align_knobs(double matches_after) {
    // A sign-flip test can tell nothing from fewer.
    constexpr std::size_t fewest_maps_to_compare = 12;
    effects_ = measure_effects(request_.knobs, [&](const std::vector<Point>& points) {
      Round round;
      for (std::size_t i = 0; i < points.size(); ++i)
        add_probe(round, static_cast<double>(i), fewest_maps_to_compare);
      const auto point_at = [&](double index) { return points[static_cast<std::size_t>(index)]; };
      std::vector<Sample> samples(points.size());
      expect(round, "finding directions", matches_after);
      // As in the survey, one map goes first.
      for (const Round& part : {Round{round.front()}, Round(round.begin() + 1, round.end())}) {
        for (const auto& [index, sample] : player_.play(part, point_at))
          samples[static_cast<std::size_t>(index)].add(sample);
      }
      return samples;
    });
    ladder_ = Ladder(aligned(request_.knobs, effects_));
  }

  void close_in(std::vector<Search>& searches) {
    constexpr int most_rounds = 60;
    for (Search& search : searches) search.ordered = 0;
    for (int played = 0;; ++played) {
      const Curve curve(samples_);
      Round round;
      for (Search& search : searches) {
        search.advice = advise(ladder_.axis(), samples_, curve, search.aim);
        for (const double value : search.advice.probes) add_probe(round, value);
        if (const auto order = search.advice.order; order && search.ordered < budget_of(search))
          search.ordered += add_order(round, *order);
      }
      if (round.empty() || played == most_rounds) return;
      learn_from(round, "closing in", std::max(matches_ahead(searches) - matches_in(round), 0.0));
    }
  }

  void measure(const std::vector<Search>& searches) {
    Round round;
    for (const Search& search : searches) {
      const double value = search.advice.best.value;
      add_order(round,
                {value, value, 0, std::max(matches_to_confirm(search), 2.0 * fewest_maps * matches_per_map)});
    }
    const Samples measured = play(round, "measuring", 0);
    for (const Search& search : searches) {
      Answer& answer = *search.answer;
      answer.value = search.advice.best.value;
      answer.measured = measured.at(answer.value);
      answer.reached = std::abs(answer.measured.rate() - answer.target) <= request_.tolerance + 1e-12;
      answer.crosses = search.advice.crosses;
      ++answer.attempts;
    }
  }

  /// Only a miss that the curve did not foresee does.
  bool deserves_another_attempt(const Search& search) const {
    return !search.answer->reached && search.answer->attempts < most_attempts &&
           std::abs(search.advice.best.rate - search.aim.target) <= request_.tolerance;
  }

  /// This ends a search that wanders along a level curve. It suffices even if maps decide most matches.
  static double budget_of(const Search& search) {
    return 8 * matches_to_measure(search.aim.target, search.aim);
  }

  double matches_to_confirm(const Search& search) const {
    const Reading& best = search.advice.best;
    const double matches = matches_to_measure(best.rate, search.aim) * design_effect();
    return is_hopeless(best, search.aim) ? matches / 4 : matches;
  }

  /// Over all values. Those that were played most have the most say.
  double design_effect() const {
    double weighted = 1, weights = 1;
    for (const auto& [value, sample] : samples_) {
      const auto weight = static_cast<double>(sample.matches() * sample.matches());
      weighted += weight * sample.design_effect();
      weights += weight;
    }
    return weighted / weights;
  }

  double matches_ahead(const std::vector<Search>& searches) const {
    double matches = 0;
    for (const Search& search : searches)
      matches += search.advice.matches_left * design_effect() + matches_to_confirm(search);
    return matches;
  }

  double matches_in(const Round& round) const {
    std::size_t trials = 0;
    for (const std::set<Trial>& on_map : round) trials += on_map.size();
    return static_cast<double>(trials) * player_.sides();
  }

  int seeds_for(int matches) const { return (matches + player_.sides() - 1) / player_.sides(); }

  /// All probes of a round get the same maps and seeds, which steadies the differences between them.
  void add_probe(Round& round, double value, std::size_t least_maps = fewest_maps) const {
    const auto maps = std::max<std::size_t>(least_maps, std::lround(0.6 / request_.tolerance));
    round.resize(std::max(round.size(), maps));
    for (std::size_t map = 0; map < maps; ++map) {
      for (int seed = 0; seed < seeds_for(probe_matches_per_map); ++seed) round[map].insert({value, seed});
    }
  }

  /// Its two values get different seeds: so close together, they would often play the same match twice.
  /// Returns the matches added.
  double add_order(Round& round, const Order& order) const {
    const int seeds = seeds_for(matches_per_map);
    const int on_each_map = seeds * player_.sides();
    const auto maps = std::max<std::size_t>(fewest_maps, std::lround(order.matches / on_each_map));
    round.resize(std::max(round.size(), maps));
    double owed_to_upper = 0.5;
    for (std::size_t map = 0; map < maps; ++map) {
      for (int seed = 0; seed < seeds; ++seed) {
        owed_to_upper += order.upper_share;
        const bool upper = owed_to_upper >= 1;
        if (upper) owed_to_upper -= 1;
        round[map].insert({upper ? order.upper : order.lower, seed});
      }
    }
    return static_cast<double>(maps) * on_each_map;
  }

  void expect(const Round& round, const char* stage, double matches_after) {
    stage_ = stage;
    expected_matches_ = player_.matches() + std::llround(matches_in(round) + matches_after);
  }

  Samples play(const Round& round, const char* stage, double matches_after) {
    expect(round, stage, matches_after);
    return player_.play(round, [&](double position) { return ladder_.at(position); });
  }

  void learn_from(const Round& round, const char* stage, double matches_after) {
    for (const auto& [value, sample] : play(round, stage, matches_after)) samples_[value].add(sample);
  }

  const Request& request_;
  Ladder ladder_;
  std::vector<Effect> effects_;
  TrialPlayer player_;
  Samples samples_;
  const char* stage_ = "";
  std::int64_t expected_matches_ = 0;
};

}  // namespace

Findings balance(const Registry& registry, Runner& runner, const Request& request, const Progress& progress,
                 TrialStore* store) {
  // A program says that a parameter is an integer only by failing on a fraction. The search then starts
  // again.
  for (Request attempt = request;;) {
    try {
      return Balancer(registry, runner, store, attempt, progress).run();
    } catch (const BrokenAgent& broken) {
      if (!broken.fraction) throw;
      attempt.knobs[*broken.fraction].whole = true;
    }
  }
}

}  // namespace holmgang::lab::balancing
