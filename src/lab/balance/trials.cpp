#include "lab/balance/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::lab::balancing {
namespace {

/// The team's worst fault, if it had any.
std::optional<PlayerResult> faulty_player_of(const TeamResult& team) {
  std::optional<PlayerResult> found;
  for (const PlayerResult& player : team.players) {
    if (player.faults.crashed) return player;
    if (!found && (player.faults.timeouts > 0 || player.faults.invalid_actions > 0)) found = player;
  }
  return found;
}

TrialResult trial_result_of(const MatchResult& match, int side) {
  TrialResult result{points_of(match, side)};
  result.faults.reserve(match.teams.size());
  for (std::size_t agent = 0; agent < match.teams.size(); ++agent)
    result.faults.push_back(faulty_player_of(match.teams[(agent + side) % match.teams.size()]));
  return result;
}

/// Those that are fractions at the point. Of several, the one with the longest key that the error names.
std::vector<std::size_t> suspects_of(const Knobs& knobs, const Point& point, const std::string& error) {
  std::vector<std::size_t> fractions, named;
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    if (!knobs[i].may_be_whole || point[i] == std::round(point[i])) continue;
    fractions.push_back(i);
    if (error.find(knobs[i].key) != std::string::npos) named.push_back(i);
  }
  if (named.empty()) return fractions;
  return {std::ranges::max(named, {}, [&](std::size_t i) { return knobs[i].key.size(); })};
}

}  // namespace

void AgentFaults::add(std::int64_t match, const PlayerResult& player) {
  if (matches == 0 ||
      std::pair(!player.faults.crashed, match) < std::pair(!example.faults.crashed, example_id)) {
    example = player;
    example_id = match;
  }
  ++matches;
  if (player.faults.crashed) ++crashes;
}

class TrialPlayer::RoundInPlay {
 public:
  RoundInPlay(TrialPlayer& player, const Round& round, const std::function<Point(double)>& point_at)
      : player_(player), round_(round), first_id_(player.matches_) {
    for (const std::set<Trial>& trials : round) {
      for (const Trial& trial : trials) {
        if (!setups_.contains(trial.value)) setups_.emplace(trial.value, setup_at(point_at(trial.value)));
      }
    }
  }

  std::optional<Batch> next() {
    while (waiting_.empty() && next_map_ < round_.size()) deal(round_[next_map_++]);
    if (waiting_.empty()) return std::nullopt;
    Batch batch = std::move(waiting_.front());
    waiting_.pop_front();
    return batch;
  }

  void take(const Outcome& outcome) {
    const Ticket& ticket = tickets_.at(outcome.id - first_id_);
    if (ticket.is_counted) return;
    const TrialResult result = trial_result_of(outcome.result, ticket.side);
    if (player_.store_ != nullptr) player_.store_->add(key_of(ticket), result);
    count(outcome.id, result);
  }

  Samples finish() {
    for (const auto& [where, faults] : faults_) refuse_if_broken(where.first, where.second, faults);
    return std::move(samples_);
  }

 private:
  /// What a value stands for.
  struct Setup {
    Point point;
    MatchSpec match;  ///< With no rules or map parameters but the tuned ones.
    std::string key;
    std::string kind_of_map;  ///< Setups share their maps where this is the same.
  };
  struct Ticket {
    double value;
    std::int64_t map;
    Seed map_seed, seed;
    int side;  ///< The first agent's team.
    bool is_counted = false;
  };

  Setup setup_at(const Point& point) const {
    const Knobs& knobs = player_.knobs_;
    const MatchPlan& plan = player_.plan_;
    Setup setup{point, turned({{.teams = plan.teams}}, knobs, point)};
    for (std::size_t i = 0; i < knobs.size(); ++i)
      setup.key +=
          fmt::format("{}{}.{}={}", i == 0 ? "" : " ", name_of(knobs[i].kind), knobs[i].key, point[i]);
    // A rule such as the teams' size may decide what map the game asks for.
    const Layout layout = checked_layout(player_.registry_, turned({plan}, knobs, point).plan);
    const std::vector kind{player_.registry_.game(plan.game).map_presets(layout), setup.match.map_settings};
    setup.kind_of_map = to_json(to_value(ref_to(kind)));
    return setup;
  }

  TrialKey key_of(const Ticket& ticket) const {
    return {ticket.map_seed, ticket.seed, ticket.side, setups_.at(ticket.value).key};
  }

  /// Queues one map's trials, in a batch for each kind of map.
  void deal(const std::set<Trial>& trials) {
    const std::int64_t map = player_.maps_++;
    const Seed map_seed = derive_seed(player_.plan_.seed, "balance map", map) & max_seed;
    const Seed seeds = derive_seed(player_.plan_.seed, "balance matches", map);
    std::map<std::string, Batch> batches;
    for (const Trial& trial : trials) {
      const Setup& setup = setups_.at(trial.value);
      Batch& batch =
          batches.try_emplace(setup.kind_of_map, Batch{map_seed, {}, setup.match.map_settings}).first->second;
      Fixture fixture{0, derive_seed(seeds, "match", trial.seed) & max_seed, setup.match.plan.teams,
                      setup.match.plan.rules};
      std::ranges::rotate(fixture.teams, fixture.teams.end() - player_.first_side_);
      for (int side = player_.first_side_; side < player_.first_side_ + player_.sides_; ++side) {
        fixture.id = first_id_ + std::ssize(tickets_);
        tickets_.push_back({trial.value, map, map_seed, fixture.seed, side});
        // The first fixture decides whether the game accepts the map, so it stays even if it was played.
        if (!recall(fixture.id) || batch.fixtures.empty()) batch.fixtures.push_back(fixture);
        std::ranges::rotate(fixture.teams, fixture.teams.end() - 1);
      }
    }
    for (auto& [kind, batch] : batches) {
      if (!tickets_[batch.fixtures.back().id - first_id_].is_counted) waiting_.push_back(std::move(batch));
    }
  }

  /// Counts the match if the store holds it, and says so.
  bool recall(std::int64_t id) {
    if (player_.store_ == nullptr) return false;
    const std::optional<TrialResult> stored = player_.store_->find(key_of(tickets_[id - first_id_]));
    if (stored) count(id, *stored);
    return stored.has_value();
  }

  void count(std::int64_t id, const TrialResult& result) {
    Ticket& ticket = tickets_[id - first_id_];
    ticket.is_counted = true;
    samples_[ticket.value].add(ticket.map, result.points);
    for (std::size_t agent = 0; agent < std::min(result.faults.size(), player_.faults_.size()); ++agent) {
      if (const std::optional<PlayerResult>& faulty = result.faults[agent]) {
        player_.faults_[agent].add(id, *faulty);
        faults_[{ticket.value, agent}].add(id, *faulty);
      }
    }
    ++player_.matches_;
    player_.on_match_();
  }

  void refuse_if_broken(double value, std::size_t agent, const AgentFaults& faults) const {
    constexpr int enough_to_tell = 8;
    if (faults.crashes < samples_.at(value).matches() || faults.crashes < enough_to_tell) return;
    const Point& point = setups_.at(value).point;
    std::vector<std::size_t> suspects;
    if (agent == 0) suspects = suspects_of(player_.knobs_, point, faults.example.error);
    throw BrokenAgent(
        fmt::format("agent {} crashed in all {} matches at {}{}: {}", in_quotes(faults.example.agent),
                    faults.crashes, point_text(player_.knobs_, point),
                    suspects.empty() ? "" : " (--whole keeps to whole numbers)", faults.example.error),
        faults.example.log, suspects.size() == 1 ? std::optional(suspects.front()) : std::nullopt);
  }

  TrialPlayer& player_;
  const Round& round_;
  std::int64_t first_id_;
  std::map<double, Setup> setups_;
  std::size_t next_map_ = 0;
  std::vector<Ticket> tickets_;
  std::deque<Batch> waiting_;
  Samples samples_;
  std::map<std::pair<double, std::size_t>, AgentFaults> faults_;  ///< By value and agent.
};

TrialPlayer::TrialPlayer(const Registry& registry, Runner& runner, TrialStore* store, MatchPlan plan,
                         Knobs knobs, int team, std::function<void()> on_match)
    : registry_(registry),
      runner_(runner),
      store_(store),
      plan_(std::move(plan)),
      knobs_(std::move(knobs)),
      on_match_(std::move(on_match)),
      first_side_(team),
      faults_(plan_.teams.size()) {
  const auto symmetric_at = [&](double share) {
    return checked_layout(registry, turned({plan_}, knobs_, point_along(knobs_, share)).plan).symmetric;
  };
  if (symmetric_at(0) && symmetric_at(1)) {
    first_side_ = 0;
    sides_ = static_cast<int>(plan_.teams.size());
  }
}

Samples TrialPlayer::play(const Round& round, const std::function<Point(double)>& point_at) {
  RoundInPlay in_play(*this, round, point_at);
  runner_.play([&] { return in_play.next(); },
               [&](const Outcome& outcome) {
                 in_play.take(outcome);
                 return true;
               });
  return in_play.finish();
}

}  // namespace holmgang::lab::balancing
