#include "server/live_match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/run.hpp"

namespace holmgang::server {
namespace {

using namespace std::chrono_literals;

struct EndedEarly {};

}  // namespace

LiveMatch::LiveMatch(const Grounds& grounds, const MatchSpec& spec)
    : LiveMatch(grounds, start_match(grounds.registry, spec, resolve(grounds.registry, spec.plan)), spec,
                std::nullopt) {}

LiveMatch::LiveMatch(const Grounds& grounds, Sitting sitting)
    : LiveMatch(grounds, std::move(sitting.match), {}, std::move(sitting.battle)) {}

LiveMatch::LiveMatch(const Grounds& grounds, Match match, const MatchSpec& spec, std::optional<Battle> battle)
    : grounds_(grounds),
      config_(match.config()),
      replay_file_(spec.replay),
      programs_(grounds.registry, spec.hosting),
      match_(std::move(match)),
      battle_(std::move(battle)) {
  if (replay_file_.empty()) {
    grounds.library.check_can_save();
  } else {
    check_distinct(spec.map, replay_file_);
    check_writable_as(replay_file_, replay_extension);
  }
  programs_.prepare(spec.plan, {});
  const GameEntry& game = grounds.registry.game(config_.game);
  streams_.try_emplace(std::nullopt, game, match_, scene_, std::nullopt);
  for (const Seat seat : people_) streams_.try_emplace(seat, game, match_, scene_, seat);
  for (const auto& [seat, stream] : streams_)
    venue_->publish(seat, stream.header(battle_ ? battle_->introduction() : Value()));
  publish_tick();
  thread_ = std::thread([this] {
    try {
      run();
    } catch (const std::exception& error) {
      grounds_.announce(fmt::format("A match failed: {}", cause_of(error)));
      venue_->close(line_of(Value::Object{{"type", "error"}, {"message", error.what()}}));
    }
  });
}

LiveMatch::~LiveMatch() {
  server_stopped_ = true;
  end();
}

void LiveMatch::end() {
  venue_->ask_to_end();
  if (thread_.joinable()) thread_.join();
}

void LiveMatch::run() {
  const int first_tick = match_.tick();
  Recorder recorder(match_);
  const MatchHooks hooks{grounds_.hooks_for_match().on_log, [this] {
                           if (venue_->asked_to_end()) throw EndedEarly();
                         }};
  std::optional<HostedMatch> hosted;
  try {
    play(hosted.emplace(match_, programs_, hooks, FaultPolicy{.crashes_forfeit = people_.empty()}), recorder);
  } catch (const EndedEarly&) {
    // It may have come between the last tick and its recording.
    if (match_.over()) publish_tick();
    recorder.record();
  }
  const MatchResult result = hosted ? hosted->result() : match_.result();
  hosted.reset();
  venue_->close(line_of(keep(match_.tick() > first_tick ? &recorder : nullptr, result)));
}

void LiveMatch::play(HostedMatch& hosted, Recorder& recorder) {
  for (Venue::Clock::time_point last_tick = Venue::Clock::now(); !match_.over();) {
    await_tick(hosted, last_tick);
    for (const Seat seat : people_) pass_on_actions(seat);
    hosted.step();
    recorder.record();
    // Before the tick is sent, so that gold that has been seen is on the disk.
    if (battle_) keep_or_warn("Your gold", [&] { battle_->follow(match_); });
    publish_tick();
  }
  announce_crashes(hosted);
}

void LiveMatch::announce_crashes(const HostedMatch& hosted) {
  for (Seat seat = 0; seat < match_.layout().seats(); ++seat) {
    const detail::AgentSlot& slot = match_.slot(seat);
    if (!slot.crashed || !crashed_.insert(seat).second) continue;
    const std::string log = hosted.log_of(seat);
    venue_->report_crash(seat, slot.error, log);
    if (!announced_.insert(config_.seats[seat].name).second) continue;
    grounds_.announce(fmt::format("Seat {} ({}) crashed: {}", seat, config_.seats[seat].name, slot.error));
    for (const std::string_view line : split(log, '\n')) {
      if (!line.empty()) grounds_.announce(fmt::format("  | {}", line));
    }
  }
}

void LiveMatch::await_tick(HostedMatch& hosted, Venue::Clock::time_point& last_tick) {
  using Clock = Venue::Clock;
  while (true) {
    announce_crashes(hosted);
    const double pace = venue_->pace();
    save_if_wanted(pace == 0);
    if (venue_->asked_to_end()) throw EndedEarly();
    for (const Seat seat : people_) answer_queries(seat);
    const Clock::time_point now = Clock::now();
    Clock::time_point wake = now + 20ms;
    if (pace > 0) {
      const std::chrono::duration<double> period(match_.layout().seconds(1) / pace);
      const Clock::time_point due = last_tick + std::chrono::duration_cast<Clock::duration>(period);
      if (now >= due) {
        // Time lost to slow agents is not made up by hurrying.
        last_tick = std::max(due, now - 50ms);
        return;
      }
      wake = std::min(wake, due);
    } else {
      last_tick = now;
      if (hosted.processes().empty()) wake = now + 1h;
    }
    hosted.tend();
    venue_->wait_until(wake);
  }
}

bool LiveMatch::keep_or_warn(const char* what, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    const std::string message = fmt::format("{} could not be saved: {}", what, error.what());
    grounds_.announce(message);
    venue_->tell(players_seat, Value::Object{{"type", "unsaved"}, {"message", message}});
    return false;
  }
}

void LiveMatch::save_if_wanted(bool standing) {
  const bool has_halted = !std::exchange(was_standing_, standing) && standing;
  if (!battle_) return;
  if (venue_->take_wish_to_save() && keep_or_warn("The game", [&] { battle_->save(match_); }))
    venue_->tell(players_seat, Value::Object{{"type", "saved"}, {"tick", match_.tick()}});
  if (has_halted) keep_or_warn("The game", [&] { battle_->autosave(match_); });
}

void LiveMatch::answer_queries(Seat seat) {
  for (const Value& asked : venue_->take_queries(seat)) {
    Value answer;
    try {
      answer = match_.ask(seat, asked["query"]);
    } catch (const InputError& error) {
      answer = Value::Object{{"answer", "error"}, {"reason", error.what()}};
    }
    venue_->tell(seat, Value::Object{{"type", "answer"}, {"id", asked["id"]}, {"answer", answer}});
  }
}

/// A key pressed a moment too late is no fault, so refusals are explained but not counted.
void LiveMatch::pass_on_actions(Seat seat) {
  for (const Value& action : venue_->take_actions(seat)) {
    if (const Verdict verdict = match_.check(seat, {action})) {
      match_.submit(seat, action);
    } else {
      venue_->tell(seat,
                   Value::Object{{"type", "refused"}, {"action", action}, {"reason", verdict.reason()}});
    }
  }
}

void LiveMatch::publish_tick() {
  for (auto& [seat, stream] : streams_) venue_->publish(seat, stream.tick(), stream.starts_a_stretch());
}

Value LiveMatch::keep(const Recorder* recorder, const MatchResult& result) {
  Value end = Value::Object{{"type", "end"},
                            {"result", to_value(ref_to(result))},
                            {"replay", Value()},
                            {"server_stopped", server_stopped_.load()}};
  const auto attempt = [&](const char* what, const auto& work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      const std::string message = fmt::format("{} could not be saved: {}", what, error.what());
      grounds_.announce(message);
      end.set("error", message);
      return false;
    }
  };
  attempt("Your progress", [&] { grounds_.progress.note(config_, result); });
  if (battle_) {
    attempt("What the enemy learned", [&] { battle_->teach(match_); });
    attempt("The game", [&] { battle_->autosave(match_); });
    attempt("Your gold", [&] {
      battle_->pay(match_);
      end.set("gold", battle_->takings());
    });
  }
  if (recorder == nullptr) return end;

  const bool saved = attempt("The replay", [&] {
    if (!replay_file_.empty()) recorder->save(replay_file_);
    const std::string name = replay_file_.empty() ? grounds_.library.save_replay(config_.game, *recorder)
                                                  : grounds_.library.include(replay_file_);
    grounds_.announce("Recorded " + grounds_.library.find(name, replay_extension).string());
    end.set("replay", name);
  });
  if (saved) return end;
  attempt("The replay", [&] {
    Library spare(std::filesystem::temp_directory_path());
    const std::string notice =
        fmt::format("{}. It is in {} instead", end["error"].text(),
                    (spare.folder() / spare.save_replay(config_.game, *recorder)).string());
    grounds_.announce(notice);
    end.set("error", notice);
  });
  return end;
}

}  // namespace holmgang::server
