#include "hosting/hosted_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

constexpr std::chrono::milliseconds look_period{20};

}  // namespace

HostedMatch::HostedMatch(Match& match, const Programs& programs, const MatchHooks& hooks,
                         Refereeing refereeing)
    : match_(match), hooks_(hooks), refereeing_(refereeing) {
  if (refereeing.crashes_forfeit) match.forfeit_on_crash();
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    const std::string& program = match.config().seats[seat].program;
    if (!program.empty())
      seats_.emplace_back(match, seat, programs.launch(program), programs.hosting(), hooks);
  }
  wait_for_all();
  for (const ProcessSeat& seat : seats_) {
    if (const std::optional<std::string>& reason = seat.rejection();
        reason && !refereeing.rejections_are_crashes)
      throw InputError(
          fmt::format("agent {}: {}", in_quotes(match.config().seats[seat.seat()].name), *reason));
  }
}

void HostedMatch::step(detail::Stopwatch* stopwatch) {
  if (match_.over()) return;
  if (match_.at_turn()) ask_all();
  match_.step(stopwatch);
  if (match_.over()) ask_all();
}

void HostedMatch::tend() {
  serve_all({});
  for (ProcessSeat& seat : seats_) seat.inspect(0);
}

void HostedMatch::ask_all() {
  if (hooks_.heartbeat) hooks_.heartbeat();
  for (ProcessSeat& seat : seats_) seat.ask();
  wait_for_all();
}

void HostedMatch::wait_for_all() {
  using std::chrono::steady_clock;
  while (std::ranges::any_of(seats_, &ProcessSeat::awaited) || last_team_may_hang()) {
    serve_all(std::chrono::ceil<std::chrono::milliseconds>(last_look_ + look_period - steady_clock::now()));
    const steady_clock::duration passed = steady_clock::now() - last_look_;
    if (passed < look_period) continue;
    // A long gap means that the engine was held up or suspended, which is no agent's sleep.
    const std::chrono::duration<double> counted = std::min<steady_clock::duration>(passed, 5 * look_period);
    for (ProcessSeat& seat : seats_) seat.inspect(counted.count());
    if (refereeing_.crashes_forfeit && !match_.over()) queue_overruns();
    if (hooks_.heartbeat) hooks_.heartbeat();
    last_look_ = steady_clock::now();
  }
  for (ProcessSeat& seat : seats_) seat.set_paused(false);
}

std::vector<bool> HostedMatch::crashed_teams() {
  const Layout& layout = match_.layout();
  std::vector<bool> crashed(layout.teams.size());
  for (Seat seat = 0; seat < layout.seats(); ++seat) {
    if (match_.slot(seat).crashed) crashed[layout.team_of_seat[seat]] = true;
  }
  return crashed;
}

/// An endless loop is slow to be found out, and must not win by forfeit meanwhile.
bool HostedMatch::last_team_may_hang() {
  if (!refereeing_.crashes_forfeit || match_.over() || seats_.empty()) return false;
  const std::vector<bool> crashed = crashed_teams();
  if (std::ranges::count(crashed, false) != 1) return false;
  for (ProcessSeat& seat : seats_) {
    if (crashed[match_.layout().team_of_seat[seat.seat()]] || !seat.thinks_on()) continue;
    seat.crash_if_hopeless();
    return true;
  }
  return false;
}

/// Teammates that overrun think one after another. So a team in an endless loop burns one time bank before it
/// forfeits, and not one for each player.
void HostedMatch::queue_overruns() {
  const Layout& layout = match_.layout();
  std::vector<bool> forfeits = crashed_teams();
  std::vector<ProcessSeat*> first_in_line(layout.teams.size());
  for (ProcessSeat& seat : seats_) {
    const int team = layout.team_of_seat[seat.seat()];
    const bool overruns = seat.overruns();
    if (overruns && forfeits[team]) seat.stop();
    ProcessSeat*& first = first_in_line[team];
    if (overruns && first == nullptr) first = &seat;
    const bool waits = overruns && first != &seat && seat.awaited();
    seat.set_paused(waits);
    if (waits && !forfeits[team]) {
      first->crash_if_hopeless();
      forfeits[team] = match_.slot(first->seat()).crashed;
    }
  }
}

void HostedMatch::serve_all(std::chrono::milliseconds longest_wait) {
  std::vector<pollfd> watched;
  watched.reserve(seats_.size() * ProcessSeat::Watched().size());
  for (const ProcessSeat& seat : seats_) {
    for (const pollfd& one : seat.watched()) watched.push_back(one);
  }
  const bool at_once = longest_wait.count() < 0 || std::ranges::any_of(seats_, &ProcessSeat::has_backlog);
  if (poll(watched.data(), watched.size(), at_once ? 0 : static_cast<int>(longest_wait.count())) < 0 &&
      errno != EINTR)
    throw std::system_error(errno, std::generic_category(), "cannot wait for the agents");

  auto next = watched.begin();
  for (ProcessSeat& seat : seats_) {
    ProcessSeat::Watched polled{};
    for (pollfd& one : polled) one = *next++;
    seat.serve(polled);
  }
}

MatchResult HostedMatch::result() const {
  MatchResult result = match_.result();
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      const auto hosted = std::ranges::find(seats_, player.seat, &ProcessSeat::seat);
      if (hosted != seats_.end()) player.log = hosted->log().ending();
    }
  }
  return result;
}

}  // namespace holmgang
