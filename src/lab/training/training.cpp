#include "lab/training/training.hpp"

#include <algorithm>
#include <bit>

#include "lab/balance/samples.hpp"

namespace holmgang::lab {
namespace {

constexpr int lessons_on_a_map = 4;

int learners_team(const TrainingSpec& spec, std::int64_t match) {
  return spec.team.value_or(static_cast<int>(match % 2));
}

Fixture learners_fixture(std::int64_t id, Seed seed, const AgentSpec& learner, int team,
                         const AgentSpec& opponent) {
  return {id, seed, team == 0 ? std::vector{learner, opponent} : std::vector{opponent, learner}};
}

/// Matches are numbered from a table's very first, so one that goes on meets new maps under the same seed.
Learned after_round(const TrainingSpec& spec, Runner& runner, Learned learned, int matches,
                    const MatchListener& listener) {
  const AgentSpec learner = with_table(spec.learner, learned.table, Learning::on);
  const int first = learned.matches, end = first + matches;
  int next = first;
  const auto next_batch = [&]() -> std::optional<Batch> {
    if (next == end) return std::nullopt;
    Batch batch{derive_seed(spec.seed, "training map", next / lessons_on_a_map)};
    do {
      const int team = learners_team(spec, next);
      batch.fixtures.push_back(learners_fixture(next, derive_seed(spec.seed, "training match", next), learner,
                                                team, spec.opponents[next / 2 % spec.opponents.size()]));
      batch.fixtures.back().learning_team = team;
      ++next;
    } while (next < end && next % lessons_on_a_map != 0);
    return batch;
  };
  std::vector<std::optional<ai::QTable>> lessons(matches);
  runner.play(next_batch, [&](const Outcome& outcome) {
    lessons.at(outcome.id - first) = outcome.lessons;
    listener(outcome.result);
    return true;
  });
  for (const std::optional<ai::QTable>& taken : lessons) {
    if (taken) learned.table.add(*taken);
  }
  learned.matches = end;
  return learned;
}

/// One table against one opponent.
struct Evaluation {
  AgentSpec learner;
  TestScore score;
  balancing::Sample sample;
};

std::vector<Evaluation> evaluations_of(const TrainingSpec& spec, const std::vector<Learned>& history) {
  std::vector<Evaluation> evaluations;
  evaluations.reserve(history.size() + spec.opponents.size());
  for (const Learned& learned : history)
    evaluations.push_back({with_table(spec.learner, learned.table, Learning::off), {learned.matches}});
  for (int opponent = 1; opponent < std::ssize(spec.opponents); ++opponent)
    evaluations.push_back({evaluations.back().learner, {history.back().matches, opponent}});
  return evaluations;
}

}  // namespace

void train(const TrainingSpec& spec, Runner& runner, std::vector<Learned>& history,
           const MatchListener& listener) {
  for (unsigned rounds = 0; static_cast<int>(rounds) * matches_in_a_round < spec.matches; ++rounds) {
    const int left = spec.matches - static_cast<int>(rounds) * matches_in_a_round;
    Learned newest = after_round(spec, runner, history.back(), std::min(left, matches_in_a_round), listener);
    if (rounds != 0 && !std::has_single_bit(rounds)) history.pop_back();
    history.push_back(std::move(newest));
  }
}

std::int64_t evaluation_size(const TrainingSpec& spec, const std::vector<Learned>& history) {
  return spec.test_matches * (std::ssize(history) + std::ssize(spec.opponents) - 1);
}

TestScores evaluate(const TrainingSpec& spec, Runner& runner, const std::vector<Learned>& history,
                    const MatchListener& listener) {
  if (spec.test_matches == 0) return {};
  std::vector<Evaluation> evaluations = evaluations_of(spec, history);
  int maps = 0;
  const auto next_batch = [&]() -> std::optional<Batch> {
    if (2 * maps == spec.test_matches) return std::nullopt;
    Batch batch{derive_seed(spec.seed, "test map", maps)};
    for (const std::int64_t match : {2 * maps, 2 * maps + 1}) {
      const Seed seed = derive_seed(spec.seed, "test match", match);
      for (std::int64_t evaluation = 0; evaluation < std::ssize(evaluations); ++evaluation) {
        batch.fixtures.push_back(learners_fixture(match * std::ssize(evaluations) + evaluation, seed,
                                                  evaluations[evaluation].learner, learners_team(spec, match),
                                                  spec.opponents[evaluations[evaluation].score.opponent]));
      }
    }
    ++maps;
    return batch;
  };
  runner.play(next_batch, [&](const Outcome& outcome) {
    const std::int64_t match = outcome.id / std::ssize(evaluations);
    Evaluation& evaluation = evaluations[outcome.id % std::ssize(evaluations)];
    const double points = points_of(outcome.result, learners_team(spec, match));
    evaluation.sample.add(match / 2, points);
    evaluation.score.wins += points == 1 ? 1 : 0;
    evaluation.score.draws += points == 0.5 ? 1 : 0;
    evaluation.score.losses += points == 0 ? 1 : 0;
    listener(outcome.result);
    return true;
  });

  TestScores scores;
  for (std::size_t evaluation = 0; evaluation < evaluations.size(); ++evaluation) {
    TestScore& score = evaluations[evaluation].score;
    score.win_rate = evaluations[evaluation].sample.estimate();
    if (evaluation < history.size()) scores.curve.push_back(score);
    if (evaluation + 1 >= history.size()) scores.finals.push_back(score);
  }
  return scores;
}

}  // namespace holmgang::lab
