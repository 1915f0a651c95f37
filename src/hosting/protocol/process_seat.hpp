#pragma once

#include <poll.h>

#include <array>

#include "holmgang/core/limits.hpp"
#include "hosting/process/capped_log.hpp"
#include "hosting/process/host_troubles.hpp"
#include "hosting/process/process_tree.hpp"
#include "hosting/protocol/agent_clock.hpp"
#include "hosting/protocol/conversation.hpp"
#include "hosting/protocol/line_channel.hpp"
#include "hosting/protocol/transcript.hpp"
#include "hosting/seat_driver.hpp"

namespace holmgang {

/// One agent in a process of its own: keeps its clock, and judges its faults. No call blocks.
class ProcessSeat final : public SeatDriver {
 public:
  using Watched = std::array<pollfd, 4>;

  /// Starts the process. It is awaited until it is ready.
  ProcessSeat(Match& match, Seat seat, const Launch& launch, const Hosting& hosting, const MatchHooks& hooks);

  /// Puts the present turn, or the end of the match, to the agent. Its orders come in through `serve`.
  void act(Match& match, Seat seat) override;
  void idle(Match& /*match*/, Seat /*seat*/) override { inspect(0); }
  /// From now on it is also asked while its seat is out of play, so that a network's memory goes on.
  void ask_out_of_play() { asked_out_of_play_ = true; }
  /// A turn of the past gets as much time as starting up does, and costs nothing.
  void set_in_the_past(bool in_the_past) { in_the_past_ = in_the_past; }
  /// Whether the match must wait for it.
  bool awaited() const { return awaited_; }

  /// What to poll for.
  Watched watched() const;
  /// Whether `serve` has work even if nothing is polled.
  bool has_backlog() const { return awaited_ && (channel_.has_line() || exit_is_believed()); }
  void serve(const Watched& polled);
  /// Looks at the agent's clocks and caps; `seconds` have passed since the last look.
  void inspect(double seconds);

  /// Enters what it has printed in the journal. Call it before the match moves on.
  void close_turn();

  /// Whether it is still working on the present turn, and has been for far longer than a turn.
  bool overruns();
  /// Whether it has timed out, and is still working on that answer.
  bool thinks_on();
  /// Its clock stands while it is paused.
  void set_paused(bool paused);
  /// Crashes an agent that has timed out and has since used up the time of all the turns that it may lose.
  void crash_if_hopeless();
  /// Ends its processes, without a fault.
  void stop();
  bool stopped() const { return stopped_; }

  Seat seat() const { return seat_; }
  bool ready() const { return conversation_.ready(); }
  /// Why it crashed, if it was by rejecting a parameter.
  const std::optional<std::string>& rejection() const { return conversation_.rejection(); }
  /// Its wait status, if it crashed by ending.
  std::optional<int> fatal_status() const { return fatal_status_; }
  const CappedLog& log() const { return log_; }
  const AgentStats& stats() const { return stats_; }

 private:
  void send_question();
  void hear_lines();
  void take_answer(Conversation::Heard heard);
  void note_exit();
  bool exit_is_believed() const { return exited_ && std::chrono::steady_clock::now() >= believed_from_; }
  void judge_exit();
  bool waits_for_engine();
  void run_out_of_time();
  void lose_turn(const char* how);
  /// `fault` completes "it ...".
  void dismiss(const std::string& fault);
  /// The same for an agent that is stuck, which first gets a moment to log where.
  void interrupt(const std::string& fault);
  void settle_turn(double cpu);
  bool drain_log();
  void drain_whole_log();

  Match& match_;
  Seat seat_;
  const Hosting& hosting_;
  const MatchHooks& hooks_;
  const Launch& launch_;
  HostWatch host_;
  ChildProcess child_;
  ProcessTree tree_{child_};
  LineChannel channel_{child_, limits::protocol_line_bytes};
  AgentStats stats_;
  Conversation conversation_{match_, seat_, channel_.outbox(), stats_};
  AgentClock clock_{hosting_.clocks};
  CappedLog log_;
  std::optional<Transcript> transcript_;  ///< If the match keeps a journal.
  std::size_t most_unsent_ = 0;
  double cpu_at_last_look_ = 0;
  double cpu_at_last_answer_ = 0;
  double cpu_at_timeout_ = 0;
  std::chrono::steady_clock::time_point believed_from_;
  std::optional<int> fatal_status_;
  int turns_lost_running_ = 0;
  bool asked_out_of_play_ = false;
  bool in_the_past_ = false;
  bool awaited_ = true;
  bool owes_answer_ = true;
  bool exited_ = false;
  bool paused_ = false;
  bool stopped_ = false;
};

}  // namespace holmgang
