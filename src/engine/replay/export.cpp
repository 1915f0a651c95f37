#include "engine/replay/export.hpp"

#include "engine/records.hpp"
#include "engine/replay/seat_journal.hpp"

namespace holmgang {
namespace {

Value header_of(const Replay& replay) {
  Value header = joined(Value::Object{{"type", "header"}}, to_value(ref_to(replay.config())));
  const Map& map = *replay.map();
  const Vec2 size = map.terrain().size();
  header.set("map",
             joined(Value::Object{{"size", Value::List{size.x, size.y}}, {"hash", hash_text(map.hash())}},
                    to_value(ref_to(map.origin()))));
  header.set("scenery", replay.scenery());
  if (replay.origin()) header.set("origin", to_value(ref_to(replay.origin())));
  return header;
}

}  // namespace

void for_each_record(const Replay& replay, const std::function<void(const Value&)>& visit) {
  const Layout& layout = replay.config().layout;
  visit(header_of(replay));
  replay.for_each_moment([&](const Moment& moment) {
    const double time = layout.seconds(moment.tick);
    const auto visit_journal = [&](int tick) {
      for (const JournalEntry& entry : moment.journal) {
        if (entry.tick == tick)
          visit(joined(Value::Object{{"type", "journal"}, {"time", layout.seconds(tick)}}, record_of(entry)));
      }
    };
    visit_journal(moment.tick - 1);
    for (Seat seat = 0; seat < std::ssize(moment.thinking.list()); ++seat) {
      if (const Value& seconds = moment.thinking.list()[seat]; !seconds.is_null())
        visit(Value::Object{{"type", "thinking"},
                            {"time", layout.seconds(moment.tick - 1)},
                            {"seat", seat},
                            {"seconds", seconds}});
    }
    for (const auto& [type, by_seat] : {std::pair{"action", &moment.orders}, {"drawing", &moment.drawings}}) {
      for (Seat seat = 0; seat < std::ssize(by_seat->list()); ++seat) {
        for (const Value& item : by_seat->list()[seat].list()) {
          visit(
              joined(Value::Object{{"type", type}, {"time", layout.seconds(moment.tick - 1)}, {"seat", seat}},
                     item));
        }
      }
    }
    for (const Value& event : moment.events.list()) visit(event);
    Value frame =
        joined(Value::Object{{"type", "frame"}, {"time", time}, {"tick", moment.tick}}, moment.frame);
    frame.set("agent_states", moment.agent_states);
    visit(frame);
    visit_journal(moment.tick);
  });
  visit(joined(Value::Object{{"type", "result"}, {"time", layout.seconds(replay.last_tick())}},
               to_value(ref_to(replay.result()))));
}

void export_json_lines(const Replay& replay, SafeFile& file) {
  for_each_record(replay, [&](const Value& record) { file.write(to_json(record) + "\n"); });
}

}  // namespace holmgang
