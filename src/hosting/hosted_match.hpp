#pragma once

#include <chrono>
#include <list>

#include "hosting/programs/programs.hpp"
#include "hosting/protocol/process_seat.hpp"
#include "hosting/seat_driver.hpp"

namespace holmgang {

struct FaultPolicy {
  bool crashes_forfeit = true;
  /// Otherwise an agent that rejects a parameter is taken at its word, which throws InputError.
  bool rejections_are_crashes = false;
  /// Whether a crash before the first turn throws InputError too.
  bool must_start = false;
};

/// A seat's crash, or its first timeout.
struct NewFault {
  Seat seat = 0;
  bool crashed = false;
  std::string message;  ///< It names the agent, and for a crash ends with the last lines of its log.
};

/// The one loop that plays a match, whatever drives its seats. Processes think at the same time, while this
/// sleeps in `poll`. Destroying it ends them.
class HostedMatch {
 public:
  /// Seats the built-in agents. The match must outlive this.
  explicit HostedMatch(Match& match);
  /// Also calls `start_programs`.
  HostedMatch(Match& match, const Programs& programs, MatchHooks hooks, FaultPolicy policy = {});
  HostedMatch(const HostedMatch&) = delete;
  HostedMatch& operator=(const HostedMatch&) = delete;

  /// Starts the seats' programs, which must have been prepared, and waits until each is ready or has failed.
  /// Throws InputError for a policy or an ONNX model that cannot play. `programs` must outlive this.
  void start_programs(const Programs& programs, MatchHooks hooks, FaultPolicy policy);
  /// Seats those of another match, such as the one that this is a copy of.
  void seat_policies(PolicySeats policies);
  PolicySeats& policies() { return policies_; }
  const PolicySeats& policies() const { return policies_; }
  /// Ends their processes, without a fault. False if none was running.
  bool stop_programs();
  /// While one is, a copy of the match could not go on as the match would.
  bool runs_programs() const;
  /// For a person or a learner. The driver must last for as long as the match is played.
  void set_driver(Seat seat, SeatDriver& driver);

  /// Lets every driver act, and advances one tick. After the last, programs are told the result and given
  /// time to exit. If a hook throws, the next call goes on from there. Throws std::logic_error if the seats'
  /// programs have been stopped, were never started, or were started before a fork.
  /// With `overrule` the tick is one of a recorded past: that is called in between, to replace the orders,
  /// and the clocks only guard against hangs.
  void step(const std::function<void()>& overrule = {});
  /// From now on, as if the policy had said so.
  void forfeit_on_crash();
  /// While the match stands, call this now and then: it drains the logs, and lets every driver idle.
  void tend();

  /// Those that have come since the last call.
  std::vector<NewFault> take_new_faults();
  /// The end of what the seat's program has written to stderr. Empty if it has no program.
  std::string log_of(Seat seat) const;
  /// With the end of each log.
  MatchResult result() const;
  const std::list<ProcessSeat>& processes() const { return processes_; }

 private:
  struct DrivenSeat {
    SeatDriver* driver = nullptr;
    bool crash_reported = false, timeout_reported = false;
  };

  void note_need_of_processes();
  void check_start(const ProcessSeat& process, bool is_onnx);
  void let_drivers_act();
  void wait_for_all();
  std::vector<bool> crashed_teams();
  bool last_team_may_hang();
  void queue_overruns();
  void serve_all(std::chrono::milliseconds longest_wait);

  Match& match_;
  MatchHooks hooks_;
  FaultPolicy policy_;
  std::vector<DrivenSeat> seats_;
  PolicySeats policies_;
  std::list<ProcessSeat> processes_;
  std::vector<Seat> seats_between_turns_;  ///< Those whose drivers act then.
  bool needs_programs_ = false;
  pid_t programs_owner_ = 0;  ///< The process that runs them, if any does.
  bool drivers_have_acted_ = false;
  std::chrono::steady_clock::time_point last_look_;
};

}  // namespace holmgang
