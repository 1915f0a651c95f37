#include "lab/training/training.hpp"

#include <algorithm>
#include <bit>

#include "lab/balance/samples.hpp"

namespace holmgang::lab {
namespace {

constexpr int lessons_on_a_map = 4;

int pupils_team(const Course& course, std::int64_t match) {
  return course.team.value_or(static_cast<int>(match % 2));
}

Fixture pupils_fixture(std::int64_t id, Seed seed, const AgentSpec& pupil, int team,
                       const AgentSpec& opponent) {
  return {id, seed, team == 0 ? std::vector{pupil, opponent} : std::vector{opponent, pupil}};
}

/// Matches are numbered from a table's very first, so one that goes on meets new maps under the same seed.
Learned after_round(const Course& course, Runner& runner, Learned learned, int matches,
                    const MatchListener& listener) {
  const AgentSpec pupil = with_table(course.pupil, learned.table, Learning::on);
  const int first = learned.matches, end = first + matches;
  int next = first;
  const auto next_batch = [&]() -> std::optional<Batch> {
    if (next == end) return std::nullopt;
    Batch batch{derive_seed(course.seed, "training map", next / lessons_on_a_map)};
    do {
      const int team = pupils_team(course, next);
      batch.fixtures.push_back(pupils_fixture(next, derive_seed(course.seed, "training match", next), pupil,
                                              team, course.opponents[next / 2 % course.opponents.size()]));
      batch.fixtures.back().pupils = team;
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
struct ExamPaper {
  AgentSpec pupil;
  Mark mark;
  balancing::Sample sample;
};

std::vector<ExamPaper> papers_of(const Course& course, const std::vector<Learned>& history) {
  std::vector<ExamPaper> papers;
  papers.reserve(history.size() + course.opponents.size());
  for (const Learned& learned : history)
    papers.push_back({with_table(course.pupil, learned.table, Learning::off), {learned.matches}});
  for (int opponent = 1; opponent < std::ssize(course.opponents); ++opponent)
    papers.push_back({papers.back().pupil, {history.back().matches, opponent}});
  return papers;
}

}  // namespace

void train(const Course& course, Runner& runner, std::vector<Learned>& history,
           const MatchListener& listener) {
  for (unsigned rounds = 0; static_cast<int>(rounds) * matches_in_a_round < course.matches; ++rounds) {
    const int left = course.matches - static_cast<int>(rounds) * matches_in_a_round;
    Learned newest =
        after_round(course, runner, history.back(), std::min(left, matches_in_a_round), listener);
    if (rounds != 0 && !std::has_single_bit(rounds)) history.pop_back();
    history.push_back(std::move(newest));
  }
}

std::int64_t examination_size(const Course& course, const std::vector<Learned>& history) {
  return course.test_matches * (std::ssize(history) + std::ssize(course.opponents) - 1);
}

Marks examine(const Course& course, Runner& runner, const std::vector<Learned>& history,
              const MatchListener& listener) {
  if (course.test_matches == 0) return {};
  std::vector<ExamPaper> papers = papers_of(course, history);
  int maps = 0;
  const auto next_batch = [&]() -> std::optional<Batch> {
    if (2 * maps == course.test_matches) return std::nullopt;
    Batch batch{derive_seed(course.seed, "test map", maps)};
    for (const std::int64_t match : {2 * maps, 2 * maps + 1}) {
      const Seed seed = derive_seed(course.seed, "test match", match);
      for (std::int64_t paper = 0; paper < std::ssize(papers); ++paper) {
        batch.fixtures.push_back(pupils_fixture(match * std::ssize(papers) + paper, seed, papers[paper].pupil,
                                                pupils_team(course, match),
                                                course.opponents[papers[paper].mark.opponent]));
      }
    }
    ++maps;
    return batch;
  };
  runner.play(next_batch, [&](const Outcome& outcome) {
    const std::int64_t match = outcome.id / std::ssize(papers);
    ExamPaper& paper = papers[outcome.id % std::ssize(papers)];
    const double points = points_of(outcome.result, pupils_team(course, match));
    paper.sample.add(match / 2, points);
    paper.mark.wins += points == 1 ? 1 : 0;
    paper.mark.draws += points == 0.5 ? 1 : 0;
    paper.mark.losses += points == 0 ? 1 : 0;
    listener(outcome.result);
    return true;
  });

  Marks marks;
  for (std::size_t paper = 0; paper < papers.size(); ++paper) {
    Mark& mark = papers[paper].mark;
    mark.win_rate = papers[paper].sample.estimate();
    if (paper < history.size()) marks.curve.push_back(mark);
    if (paper + 1 >= history.size()) marks.finals.push_back(mark);
  }
  return marks;
}

}  // namespace holmgang::lab
