#include "lab/play/program_record.hpp"

#include <algorithm>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::lab {
namespace {

/// For each seat of a match. docs/files.md states it.
constexpr int most_recorded_drawings = 10'000;

void repeat(Match& match, const RecordedOrder& order) {
  if (!order.faults) {
    match.submit(order.seat, order.action);
    return;
  }
  // The orders that made a crashed seat stand still were recorded too.
  detail::AgentSlot& slot = match.slot(order.seat);
  slot.timeouts = order.faults->timeouts;
  slot.invalid_actions = order.faults->invalid_actions;
  slot.crashed = order.faults->crashed;
  slot.error = order.error;
  if (slot.crashed) slot.state = "crashed";
}

void repeat(Match& match, const Annotation& annotation) {
  detail::AgentSlot& slot = match.slot(annotation.seat);
  if (annotation.state) slot.report(*annotation.state);
  for (const Drawing& drawing : annotation.drawings) slot.draw(drawing);
}

/// Takes those up to the present tick off the front.
template <class Recorded>
void repeat_due(Match& match, std::span<const Recorded>& rest) {
  for (; !rest.empty() && rest.front().tick <= match.tick(); rest = rest.subspan(1)) {
    if (rest.front().seat < 0 || rest.front().seat >= match.layout().seats())
      throw InputError("its orders are damaged");
    repeat(match, rest.front());
  }
}

}  // namespace

void RecordedOrder::fields(Fields& f) {
  f("tick", tick);
  f("seat", seat);
  f("action", action);
  f("faults", faults);
  f("error", error);
}

void Annotation::fields(Fields& f) {
  f("tick", tick);
  f("seat", seat);
  f("state", state);
  f("drawings", drawings);
}

void ProgramRecord::fields(Fields& f) {
  f("orders", orders);
  f("annotations", annotations);
  f("journals", journals);
}

ProgramRecorder::ProgramRecorder(Match& match) : match_(match) {
  // A policy counts too, since the database does not hold its file.
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (!match.config().seats[seat].program.empty()) seats_.push_back({.seat = seat});
  }
  if (!seats_.empty()) match.keep_journal();
}

void ProgramRecorder::record() {
  for (RecordedSeat& recorded : seats_) {
    const ConstRef given = match_.last_orders().element(recorded.seat);
    for (std::size_t i = 0; i < given.shape(); ++i)
      record_.orders.push_back({match_.tick() - 1, recorded.seat, to_value(given.element(i))});
    if (match_.slot(recorded.seat).crashed && !recorded.crashed) note_faults(recorded);
    note_annotations(recorded);
  }
}

void ProgramRecorder::note_faults(RecordedSeat& recorded) {
  const detail::AgentSlot& slot = match_.slot(recorded.seat);
  recorded.crashed = slot.crashed;
  record_.orders.push_back({.tick = match_.tick() - 1,
                            .seat = recorded.seat,
                            .faults = Faults{slot.timeouts, slot.invalid_actions, slot.crashed},
                            .error = slot.error});
}

void ProgramRecorder::note_annotations(RecordedSeat& recorded) {
  const detail::AgentSlot& slot = match_.slot(recorded.seat);
  Annotation annotation{.tick = match_.tick() - 1, .seat = recorded.seat};
  // One that `finish` reports comes after the last step, and so shows even if the seat is out of play.
  const bool may_be_from_finish = match_.over() && !slot.dormant;
  if (slot.state != recorded.state && !may_be_from_finish) annotation.state = recorded.state = slot.state;
  if (!match_.last_drawings().empty()) {
    const std::vector<Drawing>& drawings = match_.last_drawings()[recorded.seat];
    if (slot.drawn <= most_recorded_drawings) {
      annotation.drawings = drawings;
    } else {
      if (recorded.dropped_drawings == 0) recorded.first_drop = annotation.tick;
      recorded.dropped_drawings += std::ssize(drawings);
    }
  }
  if (annotation.state || !annotation.drawings.empty()) record_.annotations.push_back(std::move(annotation));
}

ProgramRecord ProgramRecorder::finish() {
  for (RecordedSeat& recorded : seats_) {
    const Seat seat = recorded.seat;
    const detail::AgentSlot& slot = match_.slot(seat);
    if (slot.timeouts > 0 || slot.invalid_actions > 0 || !slot.error.empty()) note_faults(recorded);
    if (slot.state != recorded.state) record_.annotations.push_back({match_.tick(), seat, slot.state});
    record_.journals.resize(match_.layout().seats());
    record_.journals[seat] = slot.journal->stored();
    if (recorded.dropped_drawings == 0) continue;
    std::vector<JournalEntry>& entries = record_.journals[seat].entries;
    entries.insert(std::ranges::upper_bound(entries, recorded.first_drop, {}, &JournalEntry::tick),
                   {.tick = recorded.first_drop,
                    .seat = seat,
                    .kind = JournalKind::dropped,
                    .text = "too many drawings: a results database keeps no more of this match",
                    .count = recorded.dropped_drawings});
  }
  return std::move(record_);
}

void play_from(Match& match, const ProgramRecord& record, const std::function<void()>& after_step) {
  std::span orders(record.orders);
  std::span annotations(record.annotations);
  while (!match.over()) {
    repeat_due(match, orders);
    repeat_due(match, annotations);
    match.step();
    if (match.over()) repeat_due(match, annotations);
    after_step();
  }
}

std::string replay_from(Match& match, const ProgramRecord& record) {
  const std::vector<SeatConfig>& seats = match.config().seats;
  if (!record.journals.empty() && record.journals.size() != seats.size())
    throw InputError("its journal is damaged");
  Recorder recorder(match);
  play_from(match, record, [&] { recorder.record(); });
  for (Seat seat = 0; seat < std::ssize(record.journals); ++seat) {
    if (!seats[seat].program.empty()) match.journal(seat)->restore(record.journals[seat]);
  }
  return recorder.bytes();
}

}  // namespace holmgang::lab
