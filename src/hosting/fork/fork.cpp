#include "hosting/fork/fork.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/replay/playback.hpp"
#include "engine/replay/seat_journal.hpp"
#include "engine/replay/stored_replay.hpp"
#include "engine/seating.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

[[noreturn]] void refuse_time(const Replay& replay, double seconds) {
  const Layout& layout = replay.config().layout;
  throw InputError(fmt::format("{} s is outside the match, which is recorded from {} s to {} s", seconds,
                               layout.seconds(replay.first_tick()), layout.seconds(replay.last_tick())));
}

/// Whatever the agent does not set stays as the seat has it.
SeatConfig new_holder(const GameEntry& game, const SeatConfig& seat, AgentSpec agent) {
  Settings settings = settings_of(seat.options, "the replay");
  if (game.has_agent(agent.agent)) {
    const Settings& implied = game.agent(agent.agent).options;
    settings.insert(settings.end(), implied.begin(), implied.end());
  }
  agent.settings.insert(agent.settings.begin(), settings.begin(), settings.end());
  return resolve_seat(game, agent);
}

/// A replay has a path as it was typed, and does not say in which folder that was. Empty if it is not found.
std::string located(const std::string& program, const std::filesystem::path& file) {
  if (program.starts_with(command_prefix) || is_present(program)) return program;
  const std::filesystem::path beside = file.parent_path() / program;
  return is_present(beside) ? beside.string() : "";
}

/// Of the seats whose agents are not to be found, it names those that share the first one's.
[[noreturn]] void refuse_lost(const MatchConfig& config, std::vector<Seat> lost) {
  const SeatConfig& first = config.seats[lost.front()];
  std::erase_if(lost, [&](Seat seat) {
    return config.seats[seat].agent != first.agent || config.seats[seat].program != first.program;
  });
  const std::string what = first.agent.empty()
                               ? first.program + ", which is neither in this folder nor beside the replay"
                               : in_quotes(first.agent) + ", which this Holmgang does not have";
  throw InputError(
      fmt::format("{} had the agent {}; name one to take its place", seats_in_words(lost), what));
}

bool is_same_agent(SeatConfig one, const SeatConfig& other) {
  if (is_same_program(one.program, other.program)) one.program = other.program;
  if (!one.agent.empty() || !one.program.empty()) one.name = other.name;
  return to_value(ref_to(one)) == to_value(ref_to(other));
}

}  // namespace

bool is_same_program(const std::string& one, const std::string& other) {
  std::error_code missing;
  return one == other || (!one.starts_with(command_prefix) && !other.starts_with(command_prefix) &&
                          std::filesystem::equivalent(one, other, missing));
}

int tick_at(const Replay& replay, double seconds) {
  const double tick = std::round(seconds * replay.config().layout.ticks_per_second);
  if (std::isnan(tick) || seconds < 0 || tick < replay.first_tick() || tick > replay.last_tick())
    refuse_time(replay, seconds);
  return static_cast<int>(tick);
}

Fork::Fork(const Registry& registry, Replay replay, const ForkSpec& spec)
    : replay_(std::move(replay)),
      origin_{spec.file.filename(), spec.match, replay_.result().hash, spec.tick,
              replay_.config().layout.seconds(spec.tick)},
      agents_(replay_.config().seats.size()),
      named_(agents_.size()),
      start_(seated_start(registry, spec)) {}

Match Fork::seated_start(const Registry& registry, const ForkSpec& spec) {
  if (spec.tick < replay_.first_tick() || spec.tick > replay_.last_tick()) refuse_time(replay_, origin_.time);
  const MatchConfig& config = replay_.config();
  const GameEntry& game = registry.game(config.game);
  std::vector<SeatConfig> seats = config.seats;
  for (const auto& [seat, agent] : spec.seats) {
    if (seat < 0 || seat >= std::ssize(seats))
      throw InputError(fmt::format("there is no seat {}; the seats are 0 to {}", seat, seats.size() - 1));
    seats[seat] = new_holder(game, config.seats[seat], agent);
    agents_[seat] = agent;
    named_[seat] = true;
  }

  std::vector<Seat> lost;
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    SeatConfig kept = config.seats[seat];
    if (!kept.program.empty()) kept.program = located(kept.program, spec.file);
    if (named_[seat]) {
      if (!is_same_agent(seats[seat], kept)) origin_.seats.push_back(seat);
      continue;
    }
    if (kept.program.empty() != seats[seat].program.empty() ||
        (!kept.agent.empty() && !game.has_agent(kept.agent)))
      lost.push_back(seat);
    agents_[seat] = {.name = kept.name, .program = kept.program};
    // As a preset's, the words of its command must not widen a sandbox.
    if (kept.program.starts_with(command_prefix)) agents_[seat].preset = spec.file;
    seats[seat] = std::move(kept);
  }
  if (!lost.empty()) refuse_lost(config, lost);

  const Playback playback(replay_);
  const Match recorded = playback.start(registry);
  Match seated = recorded.with_seats(registry, std::move(seats));
  playback.repeat_luck(seated);
  check_options(recorded, seated);
  return seated;
}

/// A seat has one set of options for a whole match. So others will do only if they lead to the same state.
void Fork::check_options(const Match& recorded, const Match& seated) const {
  std::vector<std::string> changes;
  for (const Seat seat : origin_.seats) {
    const Value& before = recorded.config().seats[seat].options;
    for (const auto& [key, value] : seated.config().seats[seat].options.object()) {
      if (const Value* was = before.find(key); was != nullptr && *was != value)
        changes.push_back(fmt::format("seat {} had {} {}, not {}", seat, key, to_json(*was), to_json(value)));
    }
  }
  if (changes.empty() || origin_.tick == 0) return;
  Playback playback(replay_);
  Match original = recorded;
  Match changed = seated;
  bool same = original.hash() == changed.hash();
  while (same && original.tick() < origin_.tick) {
    playback.step(original);
    same = !playback.give_orders(changed);
    changed.advance();
    playback.repeat_luck(changed);
    same = same && original.hash() == changed.hash();
  }
  if (same) return;
  throw InputError(
      fmt::format("the match until then depends on its seat options: {}. Keep them, or fork at 0 s",
                  fmt::join(changes, "; ")));
}

std::vector<Seat> Fork::seats_with_unnamed_programs() const {
  const auto is_named = [&](const std::string& program) {
    for (std::size_t seat = 0; seat < agents_.size(); ++seat) {
      if (named_[seat] && is_same_program(agents_[seat].program, program)) return true;
    }
    return false;
  };
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < std::ssize(agents_); ++seat) {
    if (!agents_[seat].program.empty() && !is_named(agents_[seat].program)) seats.push_back(seat);
  }
  return seats;
}

bool Fork::crashes_forfeit() const {
  return std::ranges::none_of(replay_.result().teams, [](const TeamResult& team) {
    return !team.forfeited &&
           std::ranges::any_of(team.players, [](const PlayerResult& one) { return one.faults.crashed; });
  });
}

Faults Fork::own_faults(Seat seat) const {
  if (std::ranges::find(origin_.seats, seat) != origin_.seats.end()) return {};
  const TeamResult& team = replay_.result().teams[config().layout.team_of_seat[seat]];
  return std::ranges::find(team.players, seat, &PlayerResult::seat)->faults;
}

std::vector<FreshLuck> Fork::luck_with(std::optional<Seed> luck) const {
  std::vector<FreshLuck> all = replay_.stored().luck;
  std::erase_if(all, [&](const FreshLuck& earlier) { return earlier.tick > origin_.tick; });
  if (luck) all.push_back({origin_.tick, *luck});
  if (all.size() > most_fresh_luck)
    throw InputError(fmt::format("a match can get fresh luck only {} times", most_fresh_luck));
  return all;
}

void Fork::mark(Recorder& recorder, std::optional<Seed> luck) const {
  recorder.mark_as_fork(origin_, luck_with(luck));
}

Match Fork::start(std::optional<Seed> luck) const {
  Match match = start_;
  // A program is told its seed once, so it has the new one in the past too, where its orders do not count.
  if (const std::vector<FreshLuck> all = luck_with(luck); !all.empty())
    match.reseed_programs(all.back().seed);
  if (luck && match.tick() == origin_.tick) match.reseed(*luck);
  return match;
}

/// Covers one seat for one tick of the past. An agent answers there for no more refused orders than it had
/// in the recording, so an unchanged fork has the original's faults, and a newcomer has none.
class Fork::Excuse {
 public:
  Excuse(detail::AgentSlot& slot, const Faults& own)
      : slot_(slot),
        invalid_actions_(slot.invalid_actions),
        error_(slot.error),
        applies_(slot.invalid_actions >= own.invalid_actions),
        crash_is_news_(!slot.crashed && !own.crashed) {
    if (slot_.journal != nullptr) slot_.journal->ignore_refusals(applies_);
  }

  void end(double seconds) {
    if (slot_.journal != nullptr) slot_.journal->ignore_refusals(false);
    if (applies_) slot_.invalid_actions = invalid_actions_;
    if (applies_ && !slot_.crashed) slot_.error = error_;
    if (crash_is_news_ && slot_.crashed)
      slot_.error += fmt::format(" (while it was shown the past, at {} s)", seconds);
  }

 private:
  detail::AgentSlot& slot_;
  int invalid_actions_;
  std::string error_;
  bool applies_;
  bool crash_is_news_;
};

void Fork::play_past(Match& match, HostedMatch& hosted, const Programs& programs, const MatchHooks& hooks,
                     FaultPolicy policy, std::optional<Seed> luck,
                     const std::function<void()>& on_tick) const {
  const int seats = match.layout().seats();
  const bool has_past = match.tick() < origin_.tick;
  // No crash can end the past, so a forfeit waits for its last tick.
  const bool forfeits = std::exchange(policy.crashes_forfeit, policy.crashes_forfeit && !has_past);
  hosted.start_programs(programs, hooks, policy);

  Playback playback(replay_);
  while (match.tick() < origin_.tick) {
    const int next = match.tick() + 1;
    std::vector<Excuse> excuses;
    excuses.reserve(seats);
    for (Seat seat = 0; seat < seats; ++seat) excuses.emplace_back(match.slot(seat), own_faults(seat));
    hosted.step([&] {
      for (Excuse& excuse : excuses) excuse.end(match.layout().seconds(match.tick()));
      playback.require(next, playback.give_orders(match));
      if (next == origin_.tick && forfeits) hosted.forfeit_on_crash();
    });
    playback.require(next, playback.arrive(match));
    if (next == origin_.tick && luck) match.reseed(*luck);
    if (on_tick) on_tick();
  }
  for (Seat seat = 0; seat < seats && has_past; ++seat) {
    // After a crash of the recording's own, the recorded orders have seen to that.
    if (match.slot(seat).crashed && !own_faults(seat).crashed) match.stand_still(seat);
  }
}

}  // namespace holmgang
