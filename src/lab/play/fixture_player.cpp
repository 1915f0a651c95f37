#include "lab/play/fixture_player.hpp"

#include <algorithm>
#include <chrono>

#include "holmgang/engine/learning.hpp"

namespace holmgang::lab {
namespace {

/// Collects an outcome's details while its match is played. It drives the built-in agents, to time them.
class DetailCollector final : public SeatDriver {
 public:
  DetailCollector(Match& match, const ReportPlan& plan, Outcome& outcome) : match_(match), outcome_(outcome) {
    outcome.teams.assign(match.layout().teams.size(),
                         {.heat_maps = std::vector<HeatMap>(plan.heat_maps.size())});
  }

  void act(Match& match, Seat seat) override {
    if (match.over()) return;
    const auto start = std::chrono::steady_clock::now();
    if (match.let_agent_act(seat))
      add_turn(seat, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }

  void add_turn(Seat seat, double seconds) { team_of(seat).turn_times.add(seconds); }

  void add_tick() {
    spots_.clear();
    match_.add_spots(spots_);
    for (const Spot& spot : spots_)
      ++team_of(spot.seat).heat_maps.at(spot.heat_map).counts[cell_at(spot.position)];
  }

  void finish(const HostedMatch& hosted) {
    for (const ProcessSeat& program : hosted.processes()) {
      TeamDetails& team = team_of(program.seat());
      for (const double seconds : program.stats().turn_seconds) team.turn_times.add(seconds);
      const detail::AgentSlot& slot = match_.slot(program.seat());
      if (!slot.crashed && slot.timeouts == 0 && slot.invalid_actions == 0) continue;
      if (team.log.empty()) team.log = program.log().text();
    }
  }

 private:
  TeamDetails& team_of(Seat seat) { return outcome_.teams[match_.layout().team_of_seat.at(seat)]; }

  int cell_at(Vec2 position) const {
    const Vec2 cell = position / match_.map()->terrain().size() * float{heat_side};
    const auto index = [](float along) {
      return static_cast<int>(std::clamp(along, 0.0F, heat_side - 1.0F));
    };
    return index(cell.y) * heat_side + index(cell.x);
  }

  Match& match_;
  Outcome& outcome_;
  std::vector<Spot> spots_;
};

}  // namespace

Outcome FixturePlayer::play(const Fixture& fixture, const BatchMap& map,
                            const std::function<void()>& heartbeat, const Programs& programs) const {
  MatchConfig config = resolve(registry_, plan_of(registry_, conditions_, fixture));
  config.seed = map.seed_for(fixture);
  const MatchHooks hooks{.heartbeat = heartbeat};
  // An entrant that has passed its trial must not be able to stop the tournament.
  const FaultPolicy policy{.rejections_are_crashes = programs.has_snapshots()};
  const DescriptorLease lease(std::ranges::count_if(config.seats, [&](const SeatConfig& seat) {
    return !seat.program.empty() && !programs.is_policy(seat.program);
  }));
  for (bool failed_to_start = false;;) {
    const Time start = std::chrono::steady_clock::now();
    Match match(registry_, config, map.map);
    std::optional<ProgramRecorder> recorder;
    if (conditions_.detailed) recorder.emplace(match);
    HostedMatch hosted(match, programs, hooks, policy);
    // It did start in its trial, and a second try tells it nothing of the match.
    if (std::ranges::any_of(hosted.processes(),
                            [](const ProcessSeat& seat) { return seat.fatal_status() && !seat.ready(); })) {
      if (!std::exchange(failed_to_start, true)) continue;
      if (const std::optional<Sandbox>& caps = conditions_.hosting.sandbox) check_sandbox(*caps, hooks);
    }
    Outcome outcome = play_out(fixture, match, hosted, recorder);
    outcome.map_seed = map.seed;
    if (!was_disturbed(match, hosted, start)) return outcome;
  }
}

/// Nothing says who sent a signal. So each program is excused once in a run, for the matches that are then
/// under way; more often, and it could kill itself to get out of a loss.
bool FixturePlayer::was_disturbed(const Match& match, const HostedMatch& hosted, Time start) const {
  bool disturbed = false;
  for (const ProcessSeat& seat : hosted.processes()) {
    if (!was_told_to_stop(seat.fatal_status().value_or(0))) continue;
    const std::scoped_lock lock(mutex_);
    const std::string& program = match.config().seats[seat.seat()].program;
    disturbed = start <= first_killed_.try_emplace(program, std::chrono::steady_clock::now()).first->second ||
                disturbed;
  }
  return disturbed;
}

Outcome FixturePlayer::play_out(const Fixture& fixture, Match& match, HostedMatch& hosted,
                                std::optional<ProgramRecorder>& recorder) const {
  Outcome outcome{.id = fixture.id};
  if (recorder) {
    DetailCollector details(match, registry_.game(conditions_.game).report, outcome);
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      if (!match.config().seats[seat].agent.empty()) hosted.set_driver(seat, details);
    }
    hosted.policies().time_turns([&](Seat seat, double seconds) { details.add_turn(seat, seconds); });
    while (!match.over()) {
      hosted.step();
      recorder->record();
      details.add_tick();
    }
    hosted.policies().time_turns({});
    details.finish(hosted);
    outcome.programs = recorder->finish();
  } else {
    while (!match.over()) hosted.step();
  }
  outcome.result = hosted.result();
  if (fixture.learning_team) outcome.lessons = lessons_of(match, *fixture.learning_team);
  return outcome;
}

}  // namespace holmgang::lab
