#include "lab/play/fixture_player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "holmgang/engine/learning.hpp"
#include "hosting/hosted_match.hpp"
#include "hosting/run.hpp"

namespace holmgang::lab {
namespace {

/// Collects an outcome's details while its match is played.
class DetailCollector final : public detail::Stopwatch {
 public:
  DetailCollector(Match& match, const ReportPlan& plan, Outcome& outcome)
      : match_(match), outcome_(outcome), noted_crashed_(match.layout().seats()) {
    outcome.teams.assign(match.layout().teams.size(),
                         {.heat_maps = std::vector<HeatMap>(plan.heat_maps.size())});
  }

  void start() override { started_ = std::chrono::steady_clock::now(); }
  void stop(Seat seat) override {
    team_of(seat).turn_times.add(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count());
  }

  void add_tick(const HostedMatch& hosted) {
    for (const ProcessSeat& program : hosted.seats()) {
      const ConstRef given = match_.last_orders().element(program.seat());
      for (std::size_t i = 0; i < given.shape(); ++i)
        outcome_.orders.push_back({match_.tick() - 1, program.seat(), to_value(given.element(i))});
      if (match_.slot(program.seat()).crashed && !noted_crashed_[program.seat()]) note_faults(program.seat());
    }
    spots_.clear();
    match_.add_spots(spots_);
    for (const Spot& spot : spots_)
      ++team_of(spot.seat).heat_maps.at(spot.heat_map).counts[cell_at(spot.position)];
  }

  void finish(const HostedMatch& hosted) {
    for (const ProcessSeat& program : hosted.seats()) {
      TeamDetails& team = team_of(program.seat());
      for (const double seconds : program.conduct().turn_seconds) team.turn_times.add(seconds);
      const detail::AgentSlot& slot = match_.slot(program.seat());
      if (!slot.crashed && slot.timeouts == 0 && slot.invalid_actions == 0) continue;
      if (team.log.empty()) team.log = program.log().text();
      note_faults(program.seat());
    }
  }

 private:
  void note_faults(Seat seat) {
    const detail::AgentSlot& slot = match_.slot(seat);
    noted_crashed_[seat] = slot.crashed;
    outcome_.orders.push_back({.tick = match_.tick() - 1,
                               .seat = seat,
                               .faults = Faults{slot.timeouts, slot.invalid_actions, slot.crashed},
                               .error = slot.error});
  }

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
  std::vector<bool> noted_crashed_;
  std::vector<Spot> spots_;
  std::chrono::steady_clock::time_point started_;
};

}  // namespace

FixturePlayer::FixturePlayer(const Registry& registry, Conditions conditions,
                             const std::vector<AgentSpec>& entrants)
    : registry_(registry), conditions_(std::move(conditions)), programs_(conditions_.hosting) {
  MatchConfig everyone;
  for (const AgentSpec& entrant : entrants)
    everyone.seats.push_back({.name = entrant.name, .program = entrant.program});
  programs_.prepare(everyone, {});
  if (names_a_file(registry, conditions_.map))
    map_file_ = map_for(registry, {{conditions_.game}, conditions_.map, conditions_.map_settings});
}

SharedMap FixturePlayer::prepare_map(const Batch& batch) const {
  SharedMap map = map_file_ ? map_file_ : map_of(registry_, conditions_, batch);
  MatchConfig config = resolve(registry_, plan_of(conditions_, batch.fixtures.front()));
  with_place(map_file_ ? conditions_.map : fmt::format("the map of seed {}", batch.map_seed),
             [&] { return Match(registry_, std::move(config), map); });
  return map;
}

Outcome FixturePlayer::play(const Fixture& fixture, const SharedMap& map,
                            const std::function<void()>& heartbeat) const {
  Match match(registry_, resolve(registry_, plan_of(conditions_, fixture)), map);
  const MatchHooks hooks{.heartbeat = heartbeat};
  HostedMatch hosted(match, programs_, hooks);
  Outcome outcome{.id = fixture.id};
  if (conditions_.detailed) {
    DetailCollector details(match, registry_.game(conditions_.game).report, outcome);
    while (!match.over()) {
      hosted.step(&details);
      details.add_tick(hosted);
    }
    details.finish(hosted);
  } else {
    while (!match.over()) hosted.step();
  }
  outcome.result = hosted.result();
  if (fixture.pupils) outcome.lessons = lessons_of(match, *fixture.pupils);
  return outcome;
}

}  // namespace holmgang::lab
