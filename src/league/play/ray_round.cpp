#include "league/play/ray_round.hpp"

#include <algorithm>
#include <thread>

namespace holmgang::league {
namespace {

/// Starting a round takes seconds, and builds every agent on every node.
constexpr std::chrono::seconds shortest_round{60};

class RayRound {
 public:
  RayRound(League& league, Arena& arena, const Situation& start, const std::set<SubmissionId>& uploads,
           const Heartbeat& heartbeat)
      : league_(league), arena_(arena), settings_(start.settings) {
    for (const StaffBot& bot : settings_->staff) staff_[bot.digest] = arena.staff(bot, heartbeat);
    for (const SubmissionId id : uploads) uploads_[id] = arena.upload(id, heartbeat);
  }

  void play(const lab::RayOptions& options, const Heartbeat& heartbeat) {
    const std::unique_ptr<lab::Runner> runner = connect(options);
    runner->set_heartbeat(heartbeat);
    // Peers are paired by the results so far, so more may be missing once all that was missing is in.
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
      const std::size_t before = handed_out_.size();
      runner->play([this] { return next_batch(); },
                   [this](const lab::Outcome& outcome) { return take(outcome); });
      heartbeat();
      const bool is_up_to_date = situation_->league.last_match == league_.store().read(league_row).last_match;
      if (handed_out_.size() == before && is_up_to_date) return;
    }
  }

 private:
  struct PairUnderWay {
    Pairing pairing;
    lab::Batch batch;
    std::array<std::optional<FinishedMatch>, 2> matches;
  };

  std::unique_ptr<lab::Runner> connect(const lab::RayOptions& options) const {
    lab::Conditions conditions = arena_.conditions();
    conditions.hosting.python.clear();  // The league's environment is not on the nodes, and has no Ray.
    std::vector<AgentSpec> agents;
    const auto ship = [&](const ReadyAgent& agent) {
      agents.push_back(agent.spec());
      conditions.snapshots.insert(conditions.snapshots.end(), agent.snapshots().begin(),
                                  agent.snapshots().end());
    };
    for (const auto& [digest, agent] : staff_) ship(*agent);
    for (const auto& [id, agent] : uploads_) ship(*agent);
    return lab::ray_runner(league_.registry(), conditions, agents, options);
  }

  bool is_shipped(const Pairing& pairing) const {
    return uploads_.contains(pairing.submission) && (pairing.rival == 0 || uploads_.contains(pairing.rival));
  }

  std::optional<lab::Batch> next_batch() {
    if (std::shared_ptr<const Situation> now = league_.situation(); now != situation_) {
      situation_ = std::move(now);
      place_ = 0;
    }
    if (situation_->settings != settings_) return std::nullopt;
    for (; place_ < situation_->missing.size(); ++place_) {
      const Pairing& pairing = situation_->missing[place_].pairing;
      if (!is_shipped(pairing)) {
        const bool is_new = std::max(pairing.submission, pairing.rival) > uploads_.rbegin()->first;
        if (is_new && std::chrono::steady_clock::now() > start_ + shortest_round) return std::nullopt;
      } else if (handed_out_.insert(pairing).second) {
        return hand_out(pairing);
      }
    }
    return std::nullopt;
  }

  lab::Batch hand_out(const Pairing& pairing) {
    const SharedAgent& other = pairing.rival == 0 ? staff_.at(pairing.staff) : uploads_.at(pairing.rival);
    lab::Batch batch = arena_.batch_of(pairing, uploads_.at(pairing.submission)->spec(), other->spec());
    const std::int64_t number = std::ssize(handed_out_);
    for (const int place : {0, 1}) batch.fixtures.at(place).id = 2 * number + place;
    under_way_[number] = {pairing, batch};
    return batch;
  }

  bool take(const lab::Outcome& outcome) {
    PairUnderWay& pair = under_way_.at(outcome.id / 2);
    const auto place = static_cast<std::size_t>(outcome.id % 2);
    pair.matches.at(place) = arena_.finished(pair.batch, place, outcome);
    if (auto& [first, second] = pair.matches; first && second) {
      const std::vector<FinishedMatch> matches{std::move(*first), std::move(*second)};
      check_staff_played(*settings_, pair.pairing, matches);
      league_.store().write(
          [&](Database database) { add_matches(database, *settings_, pair.pairing, matches); });
      under_way_.erase(outcome.id / 2);
    }
    return true;
  }

  League& league_;
  Arena& arena_;
  std::shared_ptr<const LeagueSettings> settings_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::map<std::string, SharedAgent> staff_;
  std::map<SubmissionId, SharedAgent> uploads_;
  std::shared_ptr<const Situation> situation_;
  std::size_t place_ = 0;  ///< Among its missing pairs.
  std::set<Pairing> handed_out_;
  std::map<std::int64_t, PairUnderWay> under_way_;
};

}  // namespace

void play_on_ray(League& league, Arena& arena, const Situation& start, const std::set<SubmissionId>& uploads,
                 const lab::RayOptions& options, const Heartbeat& heartbeat) {
  RayRound(league, arena, start, uploads, heartbeat).play(options, heartbeat);
}

}  // namespace holmgang::league
