#include "hosting/protocol/process_seat.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/erase.hpp>
#include <csignal>
#include <ctime>
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

using Stream = ChildProcess::Stream;
using Heard = Conversation::Heard;

constexpr int most_turns_lost_running = 10;
constexpr int most_stray_lines = 1000;
constexpr std::size_t most_unread_bytes = std::size_t{4} << 20U;
/// Then the other seats are served, however much this one has sent.
constexpr double longest_hearing = 0.002;

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace

ProcessSeat::ProcessSeat(Match& match, Seat seat, const Launch& launch, const Hosting& hosting,
                         const MatchHooks& hooks)
    : match_(match), seat_(seat), hosting_(hosting), hooks_(hooks), launch_(launch), child_(launch) {
  if (SeatJournal* journal = match.journal(seat)) transcript_.emplace(*journal);
  conversation_.send_start(hosting.clocks);
  most_unsent_ = channel_.unsent() + most_unread_bytes;
  channel_.flush();
}

void ProcessSeat::act(Match& match, Seat seat) {
  const bool has_turn = (match.active(seat) || asked_out_of_play_) && conversation_.wants_turn();
  if (stopped_ || (!has_turn && !match_.over())) return;
  awaited_ = true;
  clock_.set_in_play(!match_.over() && !in_the_past_);
  if (!owes_answer_) send_question();
}

void ProcessSeat::send_question() {
  owes_answer_ = true;
  const std::size_t unread = channel_.unsent();
  match_.over() ? conversation_.send_end() : conversation_.send_turn(clock_.bank());
  match_.over() ? channel_.close_when_sent() : channel_.flush();
  if (unread > most_unsent_) dismiss("does not read its stdin");
}

ProcessSeat::Watched ProcessSeat::watched() const {
  // An agent that is not awaited is not listened to, so whatever it sends waits in its pipe.
  return {{{awaited_ ? child_.descriptor(Stream::output) : -1, POLLIN, 0},
           {stopped_ ? -1 : child_.descriptor(Stream::errors), POLLIN, 0},
           {!stopped_ && channel_.unsent() > 0 ? child_.input() : -1, POLLOUT, 0},
           {child_.lifeline(), POLLIN, 0}}};
}

void ProcessSeat::serve(const Watched& polled) {
  const auto& [output, errors, input, lifeline] = polled;
  if (errors.revents != 0) drain_log();
  if (input.revents != 0) channel_.flush();
  if (lifeline.revents != 0) note_exit();
  if (!awaited_ || (output.revents == 0 && !has_backlog())) return;
  // An exit counts only after all that was said before it, so that its turn does not depend on timing.
  if (channel_.receive()) {
    hear_lines();
  } else if (exit_is_believed()) {
    judge_exit();
  }
}

void ProcessSeat::hear_lines() {
  const double began = thread_cpu_seconds();
  for (double charged = began; awaited_ && charged - began < longest_hearing;) {
    if (channel_.overlong()) return dismiss("sent a line of more than 1 MiB");
    const std::optional<std::string_view> line = channel_.take_line();
    if (!line) break;
    const std::size_t unread = channel_.unsent();
    const Heard heard = conversation_.hear(*line);
    if (const std::optional<std::string>& reason = rejection())
      return dismiss("rejected a parameter: " + *reason);
    const double now = thread_cpu_seconds();
    clock_.charge_for_engine_work(now - std::exchange(charged, now));
    if (unread > most_unsent_) return dismiss("does not read its stdin");
    if (conversation_.stray_lines() > most_stray_lines) return dismiss("floods its stdout");
    if (heard != Heard::nothing_final) take_answer(heard);
  }
  channel_.flush();
}

void ProcessSeat::take_answer(Heard heard) {
  if (conversation_.ended()) {
    if (heard == Heard::answer) conversation_.obey();
    return;  // It is awaited until it exits, so that it can save what it has learned.
  }
  owes_answer_ = false;
  close_turn();
  clock_.note_answer();
  const double cpu = cpu_at_last_answer_ = tree_.cpu_seconds();
  if (!stats_.start_seconds) {
    if (clock_.overdrawn(cpu)) return run_out_of_time();
    stats_.start_seconds = clock_.settle(cpu);
    awaited_ = false;
    return;
  }
  if (conversation_.asked_turn() != conversation_.present_turn() || match_.over()) return send_question();

  if (clock_.overdrawn(cpu)) return run_out_of_time();
  settle_turn(cpu);
  if (heard == Heard::garbled_answer) return lose_turn("sent no usable act");
  turns_lost_running_ = 0;
  conversation_.obey();
}

void ProcessSeat::settle_turn(double cpu) {
  stats_.turn_seconds.push_back(clock_.settle(cpu));
  if (SeatJournal* journal = match_.journal(seat_)) journal->think(stats_.turn_seconds.back());
  awaited_ = false;
}

void ProcessSeat::close_turn() {
  // What it printed before it answered is in the other pipe by now, whether or not `poll` has said so.
  if (transcript_ && !stopped_) drain_whole_log();
  if (!transcript_) return;
  owes_answer_ && !stopped_ ? transcript_->flush_up_to_traceback() : transcript_->flush();
}

void ProcessSeat::note_exit() {
  const std::optional<int> status = child_.status();
  exited_ = status.has_value();
  if (status && was_told_to_stop(*status)) believed_from_ = std::chrono::steady_clock::now() + shutdown_grace;
}

void ProcessSeat::judge_exit() {
  const int status = child_.status().value_or(0);
  if (match_.over() && status == 0) return stop();
  if (!match_.over()) {
    stop();
    host_.check_death(status);
    fatal_status_ = status;
  }
  std::string fault = describe_status(status) + (conversation_.ready() ? "" : " before it was ready");
  if (const std::string limits = inherited_limits(); status != 0 && !limits.empty())
    fault += ", under this shell's " + limits;
  if (status == 0 && !conversation_.ready())
    fault += "; to run a Python Agent, name its file without cmd:, or call serve";
  dismiss(fault);
}

void ProcessSeat::inspect(double seconds) {
  if (stopped_) return;
  if (hosting_.sandbox && !exited_) {
    if (const std::optional<std::string> excess = tree_.find_excess(*hosting_.sandbox))
      return dismiss(*excess);
  }
  if (!awaited_ || exited_ || paused_ || !hosting_.clocks) return;
  const double cpu = tree_.cpu_seconds();
  if (clock_.overdrawn(cpu)) return run_out_of_time();

  // In this order: an agent that is found asleep, and has nothing unread after that, is not waiting for us.
  const bool busy = cpu - std::exchange(cpu_at_last_look_, cpu) > seconds / 2;
  if (!busy && !tree_.runnable() && !waits_for_engine()) clock_.sleep(seconds);
  if (launch_.most_sleep > 0 && clock_.asleep_in_all() > launch_.most_sleep)
    return interrupt(fmt::format("slept for more than {} s in one match", launch_.most_sleep));
  if (!clock_.stalled(!conversation_.ready())) return;
  const char* awaited_deed = conversation_.ready() ? "answering" : "getting ready";
  const char* hint = conversation_.ready() ? "" : "; does it flush its stdout after each line?";
  interrupt(fmt::format("slept for {:.1f} s without {} (--stall-time){}", clock_.asleep(),
                        conversation_.ended() ? "exiting" : awaited_deed,
                        channel_.has_unfinished_line() ? "; its last line has no newline at the end" : hint));
}

bool ProcessSeat::overruns() {
  constexpr double margin_seconds = 0.4;
  if (stopped_ || exited_ || !owes_answer_ || !stats_.start_seconds || !hosting_.clocks) return false;
  if (conversation_.asked_turn() != conversation_.present_turn()) return false;
  if (tree_.cpu_seconds() - cpu_at_last_answer_ < hosting_.clocks->turn_time + margin_seconds) return false;
  return awaited_ || thinks_on();
}

bool ProcessSeat::thinks_on() {
  // It is not listened to, so its answer may be waiting.
  return !stopped_ && !exited_ && !awaited_ && owes_answer_ && tree_.runnable() && !channel_.has_line() &&
         !child_.has_unread(Stream::output);
}

void ProcessSeat::set_paused(bool paused) {
  if (std::exchange(paused_, paused) != paused && !stopped_ && !exited_)
    tree_.signal_all(paused ? SIGSTOP : SIGCONT);
}

void ProcessSeat::crash_if_hopeless() {
  if (awaited_ || !hosting_.clocks) return;
  const double time_left = (most_turns_lost_running - turns_lost_running_) * hosting_.clocks->turn_time;
  if (tree_.cpu_seconds() - cpu_at_timeout_ > time_left)
    interrupt(fmt::format("timed out (--turn-time, --time-bank) for the time of {} turns",
                          most_turns_lost_running));
}

bool ProcessSeat::waits_for_engine() {
  const std::size_t unsent = channel_.unsent();
  channel_.flush();
  return channel_.unsent() < unsent || channel_.has_line() || child_.has_unread(Stream::output) ||
         child_.has_unread(Stream::errors);
}

void ProcessSeat::run_out_of_time() {
  if (!stats_.start_seconds) return interrupt("used up its time for getting ready (--start-time)");
  if (match_.over()) return interrupt("kept running");
  if (in_the_past_) return interrupt("hung in one turn for longer than --start-time");
  cpu_at_timeout_ = tree_.cpu_seconds();
  settle_turn(cpu_at_timeout_);
  close_turn();
  if (SeatJournal* journal = match_.journal(seat_)) journal->time_out();
  ++match_.slot(seat_).timeouts;
  lose_turn("timed out (--turn-time, --time-bank)");
}

void ProcessSeat::lose_turn(const char* how) {
  if (++turns_lost_running_ == most_turns_lost_running)
    interrupt(fmt::format("{} {} turns running", how, most_turns_lost_running));
}

void ProcessSeat::interrupt(const std::string& fault) {
  constexpr int grace_milliseconds = 300;
  if (!exited_ && tree_.signal_catchers(SIGTERM)) {
    pollfd lifeline{child_.lifeline(), POLLIN, 0};
    poll(&lifeline, 1, grace_milliseconds);
  }
  dismiss(fault);
}

void ProcessSeat::dismiss(const std::string& fault) {
  stop();
  std::string error = "it " + fault;
  if (conversation_.stray_lines() > 0)
    error += ". Its last protocol error: " + conversation_.last_protocol_error();
  const std::string traceback = transcript_ ? transcript_->take_traceback() : "";
  if (!match_.over()) return match_.crash(seat_, std::move(error), traceback);
  error = "after the match " + error;
  if (SeatJournal* journal = match_.journal(seat_)) journal->crash(error, traceback);
  if (std::string& earlier = match_.slot(seat_).error; earlier.empty()) earlier = std::move(error);
}

void ProcessSeat::stop() {
  awaited_ = false;
  stopped_ = true;
  child_.kill();
  drain_whole_log();
}

void ProcessSeat::drain_whole_log() {
  // Bounded, in case a thread, or a process that got away from its supervisor, is still writing.
  for (int reads = 0; reads < 32 && drain_log(); ++reads) {
  }
}

bool ProcessSeat::drain_log() {
  std::string bytes;
  if (!child_.read(Stream::errors, bytes)) return false;
  if (!launch_.snapshot_root.empty()) boost::erase_all(bytes, launch_.snapshot_root);
  log_.append(bytes);
  if (transcript_) transcript_->hear(bytes);
  if (hooks_.on_log) hooks_.on_log(seat_, bytes);
  return true;
}

}  // namespace holmgang
