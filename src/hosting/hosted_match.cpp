#include "hosting/hosted_match.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

constexpr std::chrono::milliseconds look_period{20};

/// A built-in agent's memory is part of the match, so that copies and saves hold it.
class BotDriver final : public SeatDriver {
 public:
  void act(Match& match, Seat seat) override {
    if (!match.over()) match.let_agent_act(seat);
  }
};

/// What the Python SDK's `fail` wrote, if the log ends with that.
std::optional<std::string> cause_at_end_of(const std::string& log) {
  constexpr std::string_view mark = "error: ";
  const std::string_view last = std::string_view(log).substr(log.rfind('\n') + 1);
  return last.starts_with(mark) ? std::optional<std::string>(last.substr(mark.size())) : std::nullopt;
}

}  // namespace

HostedMatch::HostedMatch(Match& match) : match_(match), seats_(match.layout().seats()) {
  static BotDriver bots;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    const SeatConfig& config = match.config().seats[seat];
    const detail::AgentSlot& slot = match.slot(seat);
    seats_[seat] = {config.agent.empty() ? nullptr : &bots, slot.crashed, slot.timeouts > 0};
  }
  note_need_of_processes();
}

HostedMatch::HostedMatch(Match& match, const Programs& programs, MatchHooks hooks, FaultPolicy policy)
    : HostedMatch(match) {
  start_programs(programs, std::move(hooks), policy);
}

void HostedMatch::start_programs(const Programs& programs, MatchHooks hooks, FaultPolicy policy) {
  hooks_ = std::move(hooks);
  policy_ = policy;
  if (policy.crashes_forfeit) match_.forfeit_on_crash();
  seat_policies(programs.policy_seats(match_.config()));
  if (!needs_programs_) return;
  const std::vector<SeatConfig>& seats = match_.config().seats;
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    const std::string& program = seats[seat].program;
    if (program.empty() || policies_.holds(seat)) continue;
    set_driver(seat,
               processes_.emplace_back(match_, seat, programs.launch(program), programs.hosting(), hooks_));
    if (programs.is_onnx(program)) processes_.back().ask_out_of_play();
  }
  last_look_ = std::chrono::steady_clock::now();
  wait_for_all();
  for (const ProcessSeat& process : processes_)
    check_start(process, programs.is_onnx(seats[process.seat()].program));
  programs_owner_ = getpid();
}

void HostedMatch::check_start(const ProcessSeat& process, bool is_onnx) {
  const detail::AgentSlot& slot = match_.slot(process.seat());
  const std::string agent = "agent " + in_quotes(match_.config().seats[process.seat()].name);
  // A model has no code of its own that could crash: what stops it is bad input.
  std::optional<std::string> reason = process.rejection();
  if (!reason && is_onnx && slot.crashed) reason = cause_at_end_of(process.log().ending());
  if (reason && !policy_.rejections_are_crashes) throw InputError(fmt::format("{}: {}", agent, *reason));
  if (slot.crashed && (policy_.must_start || (is_onnx && !policy_.rejections_are_crashes)))
    throw InputError(fmt::format("{} cannot start: {}", agent, slot.error), process.log().ending());
}

void HostedMatch::seat_policies(PolicySeats policies) {
  policies_ = std::move(policies);
  for (Seat seat = 0; seat < std::ssize(seats_); ++seat) {
    if (policies_.holds(seat)) set_driver(seat, policies_);
  }
  note_need_of_processes();
}

void HostedMatch::note_need_of_processes() {
  needs_programs_ = false;
  for (Seat seat = 0; seat < std::ssize(seats_); ++seat) {
    if (!match_.config().seats[seat].program.empty() && !policies_.holds(seat) && !match_.slot(seat).crashed)
      needs_programs_ = true;
  }
}

bool HostedMatch::stop_programs() {
  if (!runs_programs()) return false;
  for (ProcessSeat& process : processes_) process.stop();
  programs_owner_ = 0;
  return true;
}

bool HostedMatch::runs_programs() const { return !std::ranges::all_of(processes_, &ProcessSeat::stopped); }

void HostedMatch::set_driver(Seat seat, SeatDriver& driver) {
  seats_.at(seat).driver = &driver;
  if (driver.acts_between_turns()) seats_between_turns_.push_back(seat);
}

void HostedMatch::forfeit_on_crash() {
  policy_.crashes_forfeit = true;
  match_.forfeit_on_crash();
}

void HostedMatch::step(const std::function<void()>& overrule) {
  if (match_.over()) return;
  if (needs_programs_ && programs_owner_ != getpid()) {
    throw std::logic_error(
        "this match cannot go on without its agents' processes, which were closed, or stayed with the "
        "original when it was copied or forked");
  }
  for (ProcessSeat& process : processes_) process.set_in_the_past(overrule != nullptr);
  if (match_.at_turn()) {
    let_drivers_act();
  } else {
    for (const Seat seat : seats_between_turns_) seats_[seat].driver->act(match_, seat);
  }
  if (overrule) overrule();
  match_.advance();
  if (match_.over()) let_drivers_act();
}

void HostedMatch::tend() {
  serve_all({});
  for (Seat seat = 0; seat < std::ssize(seats_); ++seat) {
    if (SeatDriver* driver = seats_[seat].driver) driver->idle(match_, seat);
  }
}

void HostedMatch::let_drivers_act() {
  if (hooks_.heartbeat) hooks_.heartbeat();
  for (Seat seat = 0; seat < std::ssize(seats_) && !drivers_have_acted_; ++seat) {
    if (SeatDriver* driver = seats_[seat].driver) driver->act(match_, seat);
  }
  drivers_have_acted_ = true;
  if (!processes_.empty()) wait_for_all();
  drivers_have_acted_ = false;
}

void HostedMatch::wait_for_all() {
  using std::chrono::steady_clock;
  while (std::ranges::any_of(processes_, &ProcessSeat::awaited) || last_team_may_hang()) {
    serve_all(std::chrono::ceil<std::chrono::milliseconds>(last_look_ + look_period - steady_clock::now()));
    const steady_clock::duration passed = steady_clock::now() - last_look_;
    if (passed < look_period) continue;
    // A long gap means that the engine was held up or suspended, which is no agent's sleep.
    const std::chrono::duration<double> counted = std::min<steady_clock::duration>(passed, 5 * look_period);
    for (ProcessSeat& seat : processes_) seat.inspect(counted.count());
    if (policy_.crashes_forfeit && !match_.over()) queue_overruns();
    if (hooks_.heartbeat) hooks_.heartbeat();
    last_look_ = steady_clock::now();
  }
  for (ProcessSeat& seat : processes_) {
    seat.set_paused(false);
    seat.close_turn();
  }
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
  if (!policy_.crashes_forfeit || match_.over() || processes_.empty()) return false;
  const std::vector<bool> crashed = crashed_teams();
  if (std::ranges::count(crashed, false) != 1) return false;
  for (ProcessSeat& seat : processes_) {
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
  for (ProcessSeat& seat : processes_) {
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
  watched.reserve(processes_.size() * ProcessSeat::Watched().size());
  for (const ProcessSeat& seat : processes_) {
    for (const pollfd& one : seat.watched()) watched.push_back(one);
  }
  const bool at_once = longest_wait.count() < 0 || std::ranges::any_of(processes_, &ProcessSeat::has_backlog);
  if (poll(watched.data(), watched.size(), at_once ? 0 : static_cast<int>(longest_wait.count())) < 0 &&
      errno != EINTR)
    throw std::system_error(errno, std::generic_category(), "cannot wait for the agents");

  auto next = watched.begin();
  for (ProcessSeat& seat : processes_) {
    ProcessSeat::Watched polled{};
    for (pollfd& one : polled) one = *next++;
    seat.serve(polled);
  }
}

std::vector<NewFault> HostedMatch::take_new_faults() {
  std::vector<NewFault> faults;
  for (Seat seat = 0; seat < std::ssize(seats_); ++seat) {
    const detail::AgentSlot& slot = match_.slot(seat);
    const auto report = [&](bool crashed, const std::string& what) {
      faults.push_back(
          {seat, crashed,
           fmt::format("agent {} {}", in_quotes(match_.config().seats[seat].name), trimmed(what))});
    };
    if (slot.timeouts > 0 && !std::exchange(seats_[seat].timeout_reported, true))
      report(false, "timed out, and gave no orders in that turn");
    if (slot.crashed && !std::exchange(seats_[seat].crash_reported, true))
      report(true, fmt::format("crashed: {}\n{}", slot.error, log_of(seat)));
  }
  return faults;
}

std::string HostedMatch::log_of(Seat seat) const {
  const auto process = std::ranges::find(processes_, seat, &ProcessSeat::seat);
  return process == processes_.end() ? "" : process->log().ending();
}

MatchResult HostedMatch::result() const {
  MatchResult result = match_.result();
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) player.log = log_of(player.seat);
  }
  return result;
}

}  // namespace holmgang
