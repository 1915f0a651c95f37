#include "server/live/live_match.hpp"

#include <fmt/core.h>

#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::server {
namespace {

struct EndedEarly {};

}  // namespace

LiveMatch::LiveMatch(const Context& context, Match match, const MatchSpec& spec,
                     std::unique_ptr<MatchListener> listener, std::optional<Fork> fork)
    : context_(context),
      replay_(context, match.config().game, spec.replay),
      programs_(context.registry, spec.hosting),
      match_(std::move(match)),
      listener_(std::move(listener)),
      fork_(std::move(fork)) {
  if (spec.replay.empty()) {
    context.library.check_can_save();
  } else {
    check_distinct(spec.map, spec.replay);
    check_writable_as(spec.replay, replay_extension);
  }
  if (fork_) {
    programs_.prepare(fork_->agents(), {});
    programs_.policy_seats(config());
  } else {
    programs_.prepare(spec.plan, {});
  }
  thread_ = std::thread([this] {
    try {
      run();
    } catch (const std::exception& error) {
      context_.announce(fmt::format("A match failed: {}", cause_of(error)));
      viewers_->close(error_line(error));
    }
  });
}

LiveMatch::~LiveMatch() {
  server_stopped_ = true;
  end();
}

void LiveMatch::end() {
  viewers_->ask_to_end();
  if (thread_.joinable()) thread_.join();
}

Value::Object LiveMatch::more_header() const {
  if (fork_) return {{"origin", to_value(ref_to(fork_->origin()))}};
  return listener_ ? listener_->header() : Value::Object();
}

void LiveMatch::run() {
  const int first_tick = fork_ ? fork_->origin().tick : match_.tick();
  Recorder recorder(match_);
  std::optional<HostedMatch> hosted;
  try {
    start(hosted.emplace(match_), recorder);
    play(*hosted, recorder);
  } catch (const EndedEarly&) {
    // It may have come between the last tick and its recording.
    if (match_.over()) publisher_.publish_tick();
    recorder.record();
  }
  const MatchResult result = hosted ? hosted->result() : match_.result();
  hosted.reset();
  publisher_.publish_end(conclude(match_.tick() > first_tick ? &recorder : nullptr, result), result);
}

void LiveMatch::start(HostedMatch& hosted, Recorder& recorder) {
  const MatchHooks hooks{context_.hooks_for_match().on_log, [this] {
                           if (viewers_->asked_to_end()) throw EndedEarly();
                         }};
  const FaultPolicy policy{.crashes_forfeit = people_.empty() && (!fork_ || fork_->crashes_forfeit())};
  if (!fork_) return hosted.start_programs(programs_, hooks, policy);
  fork_->mark(recorder);
  fork_->play_past(match_, hosted, programs_, hooks, policy, std::nullopt, [&] {
    recorder.record();
    publisher_.publish_tick();
  });
}

void LiveMatch::play(HostedMatch& hosted, Recorder& recorder) {
  for (const Seat seat : people_) hosted.set_driver(seat, driver_);
  while (!match_.over()) {
    viewers_->report_activity(match_);
    await_tick(hosted, recorder);
    hosted.step();
    recorder.record();
    notify(&MatchListener::on_tick);
    publisher_.publish_tick();
  }
  publisher_.report_crashes(hosted);
}

void LiveMatch::await_tick(HostedMatch& hosted, const Recorder& recorder) {
  using namespace std::chrono_literals;
  while (true) {
    publisher_.report_crashes(hosted);
    const double pace = viewers_->pace();
    if (viewers_->take_save_request() && notify(&MatchListener::on_save))
      viewers_->tell(std::nullopt, Value::Object{{"type", "saved"}, {"tick", match_.tick()}});
    const bool pauses = !std::exchange(was_paused_, pace == 0) && pace == 0;
    if (pauses) notify(&MatchListener::on_pause);
    if (viewers_->asked_to_end()) throw EndedEarly();
    if (pauses || replay_.checkpoint_due()) checkpoint(recorder);
    const Pacer::Clock::duration wait = pace > 0 ? pacer_.until_tick(match_.layout().seconds(1) / pace) : 1h;
    if (wait == 0s) return;
    hosted.tend();
    viewers_->wait_for(hosted.processes().empty() ? wait : std::min<Pacer::Clock::duration>(wait, 20ms));
  }
}

void LiveMatch::checkpoint(const Recorder& recorder) {
  if (people_.empty() || std::exchange(kept_tick_, match_.tick()) == match_.tick()) return;
  if (replay_.checkpoint(recorder)) viewers_->report_checkpoint(match_.tick(), replay_.command());
}

bool LiveMatch::notify(void (MatchListener::*event)(const Match&)) {
  try {
    if (listener_) std::invoke(event, *listener_, match_);
    return listener_ != nullptr;
  } catch (const std::exception& error) {
    context_.announce(error.what());
    viewers_->tell(std::nullopt, Value::Object{{"type", "unsaved"}, {"message", error.what()}});
    return false;
  }
}

Value LiveMatch::conclude(const Recorder* recorder, const MatchResult& result) {
  Value end = Value::Object{{"type", "end"}, {"replay", Value()}, {"server_stopped", server_stopped_.load()}};
  const auto attempt = [&](const std::string& preface, const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      context_.announce(preface + error.what());
      end.set("error", preface + error.what());
    }
  };
  // A level is won only from its start.
  if (!fork_)
    attempt("Your progress could not be saved: ", [&] { context_.progress.note(config(), result); });
  if (listener_) attempt("", [&] { listener_->on_end(match_, end); });
  if (recorder != nullptr) {
    attempt("The replay could not be saved: ", [&] {
      end.set("replay", replay_.finish(*recorder));
      end.set("command", replay_.command());
    });
  }
  return end;
}

}  // namespace holmgang::server
