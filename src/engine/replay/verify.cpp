#include <algorithm>

#include "engine/records.hpp"
#include "engine/replay/playback.hpp"
#include "engine/replay/stored_replay.hpp"
#include "holmgang/engine/registry.hpp"
#include "holmgang/engine/replay.hpp"

namespace holmgang {
namespace {

/// Whether all that was recorded is there again. A later version may have more fields.
bool repeats(const Value& replayed, const Value& recorded) {
  if (const auto* members = recorded.get<Value::Object>()) {
    return replayed.get<Value::Object>() != nullptr &&
           std::ranges::all_of(*members, [&](const Value::Member& member) {
             const Value* again = replayed.find(member.key);
             return again != nullptr && repeats(*again, member.value);
           });
  }
  const auto* items = recorded.get<Value::List>();
  const auto* items_again = replayed.get<Value::List>();
  if (items == nullptr || items_again == nullptr) return replayed == recorded;
  return std::ranges::equal(*items_again, *items, repeats);
}

/// Follows a track as it is written again, and compares each new part with the recording.
class TrackCheck {
 public:
  TrackCheck(const Track& recorded, const Spool& data) : recorded_(recorded), data_(reader_of(data)) {}

  /// `replayed` holds this tick alone, and `value` is the recording's for it. Events need their `time`.
  bool agrees(const Track& replayed, const Value& value, std::optional<double> time = std::nullopt) {
    const std::string_view added = replayed.data;
    if (recorded_.schema == replayed.schema && recorded_.changes_only == replayed.changes_only)
      return data_.remaining() >= added.size() && data_.take(added.size()) == added;

    if (!schema_) schema_ = parse_schema(replayed.schema);
    ByteReader in(added);
    const Value decoded = decode(*schema_, in, replayed.changes_only ? &history_ : nullptr);
    return repeats(time ? with_time(without_new_events(decoded), *time) : decoded, value);
  }

 private:
  /// A later version may log kinds of event that the recording's did not know.
  Value without_new_events(const Value& replayed) {
    if (!recorded_schema_) recorded_schema_ = parse_schema(recorded_.schema);
    if (recorded_schema_->kind != Kind::list || recorded_schema_->members[0].kind != Kind::variant)
      return replayed;
    Value::List events = replayed.list();
    std::erase_if(events, [&](const Value& event) {
      const std::vector<Schema>& known = recorded_schema_->members[0].members;
      return std::ranges::find(known, event["type"].text(), &Schema::tag) == known.end();
    });
    return events;
  }

  const Track& recorded_;
  ByteReader data_;
  // For a recording of another version, which is compared value by value.
  std::optional<Schema> schema_, recorded_schema_;
  History history_;
};

/// The parts of a result that the game decides, as opposed to the agents' faults.
Value outcome_of(MatchResult result) {
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      player.faults = {};
      player.error.clear();
      player.log.clear();
    }
  }
  return to_value(ref_to(result));
}

/// A later version may keep more stats than the recording did.
MatchResult with_stats_of(const MatchResult& recorded, MatchResult result) {
  if (recorded.teams.empty() || recorded.teams.front().players.empty()) return result;
  const Value& known = recorded.teams.front().players.front().stats;
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      Value::Object stats = player.stats.object();
      std::erase_if(stats, [&](const Value::Member& stat) { return known.find(stat.key) == nullptr; });
      player.stats = std::move(stats);
    }
  }
  return result;
}

class Rerun {
 public:
  Rerun(const Registry& registry, Playback& playback)
      : playback_(playback),
        recorded_(playback.replay().stored()),
        match_(playback.start(registry)),
        events_(recorded_.events, recorded_.data_of(&StoredReplay::events)),
        frames_(recorded_.frames, recorded_.data_of(&StoredReplay::frames)) {}

  std::optional<std::string> follow(const Moment& moment) {
    if (moment.tick > recorded_.first_tick) {
      if (auto departure = playback_.give_orders(match_)) return departure;
      if (moment.tick == recorded_.last_tick) repeat_forfeits();
      match_.advance();
    }
    if (auto departure = playback_.arrive(match_)) return departure;
    if (!events_.agrees(next_events(event_writer_, match_, recorded_.first_tick), moment.events,
                        match_.layout().seconds(moment.tick)))
      return "the events differ";
    if (!frames_.agrees(frame_writer_.next(match_.frame()), moment.frame)) return "the frame differs";
    if (moment.tick == recorded_.last_tick &&
        outcome_of(with_stats_of(recorded_.result, match_.result())) != outcome_of(recorded_.result)) {
      return "the result differs";
    }
    return std::nullopt;
  }

 private:
  /// They bear on the result alone, so it does not matter when they came.
  void repeat_forfeits() {
    match_.forfeit_on_crash();
    for (const TeamResult& team : recorded_.result.teams) {
      for (const PlayerResult& player : team.players) match_.slot(player.seat).crashed = team.forfeited;
    }
  }

  Playback& playback_;
  const SpooledReplay& recorded_;
  Match match_;
  TrackWriter event_writer_{false}, frame_writer_{true};
  TrackCheck events_, frames_;
};

}  // namespace

std::optional<std::string> Replay::find_divergence(const Registry& registry) const {
  Playback playback(*this);
  if (auto reason = playback.find_other_rules(registry)) return reason;
  Rerun rerun(registry, playback);
  std::optional<std::string> divergence;
  for_each_moment([&](const Moment& moment) {
    if (divergence) return;
    if (const auto departure = rerun.follow(moment)) divergence = playback.placed(moment.tick, *departure);
  });
  return divergence;
}

}  // namespace holmgang
