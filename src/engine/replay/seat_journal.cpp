#include "engine/replay/seat_journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang {
namespace {

struct JournalRoom {
  const char* things;
  int in_turn, in_match;
  std::size_t bytes;
};

/// By kind. docs/files.md states these.
constexpr std::array journal_rooms{JournalRoom{"printed lines", 200, 10'000, std::size_t{512} << 10U},
                                   JournalRoom{"refused orders", 32, 1000, std::size_t{256} << 10U},
                                   JournalRoom{"timeouts", 1000, 1000, SIZE_MAX}};
constexpr int most_timed_turns = 100'000;

const JournalRoom& room_for(JournalKind kind) { return journal_rooms.at(static_cast<std::size_t>(kind)); }

/// Valid UTF-8 in lines, with no control codes. It ends in "..." if it was cut.
std::string journal_text(std::string_view text, std::size_t longest = longest_journal_text) {
  std::string_view rest = text;
  while (!rest.empty() && text.size() - rest.size() < longest) take_character(rest);
  std::string kept;
  for (const std::string_view line : split(text.substr(0, text.size() - rest.size()), '\n'))
    kept += printable_line(line) + '\n';
  kept.pop_back();
  return rest.empty() ? kept : kept + "...";
}

/// Recording must not change play, so this takes any order at all.
std::string json_of_refused(ConstRef order) {
  try {
    return to_json(to_value(order));
  } catch (const std::out_of_range&) {
    return "null";  // An enumeration has no name for its value, which the reason says.
  }
}

/// To two significant digits. Further ones are noise, which would not compress.
std::uint32_t rounded_microseconds(double seconds) {
  const double exact = std::clamp(seconds * 1e6, 1.0, 4e9);
  std::uint32_t step = 1;
  while (exact >= 100.0 * step) step *= 10;
  return static_cast<std::uint32_t>(std::lround(exact / step)) * step;
}

}  // namespace

void JournalEntry::fields(Fields& f) {
  f("tick", tick).range(0, 1e9);
  f("seat", seat);
  f("kind", kind);
  f("text", text);
  f("order", order);
  f("traceback", traceback);
  f("count", count);
}

void Senses::fields(Fields& f) {
  f("sensors", sensors);
  f("encoder", encoder);
}

void StoredJournal::fields(Fields& f) {
  f("entries", entries);
  f("senses", senses);
  f("first_turn", first_turn).range(0, 1e9);
  f("microseconds", microseconds);
}

std::optional<double> StoredJournal::thinking_seconds(const Layout& layout, int tick) const {
  const int index = tick / layout.ticks_per_turn - first_turn;
  if (tick < 0 || tick % layout.ticks_per_turn != 0 || index < 0 || index >= std::ssize(microseconds) ||
      microseconds[index] == 0)
    return std::nullopt;
  return microseconds[index] / 1e6;
}

SeatJournal::Usage& SeatJournal::usage_of(JournalKind kind) {
  Usage& usage = usage_.at(static_cast<std::size_t>(kind));
  if (const int turn = tick_ / ticks_per_turn_; std::exchange(usage.turn, turn) != turn) usage.in_turn = 0;
  return usage;
}

bool SeatJournal::is_full(JournalKind kind) {
  const Usage& usage = usage_of(kind);
  return usage.in_match >= room_for(kind).in_match || usage.bytes >= room_for(kind).bytes;
}

bool SeatJournal::has_room(JournalKind kind) {
  return !is_full(kind) && usage_of(kind).in_turn < room_for(kind).in_turn;
}

JournalEntry& SeatJournal::add(JournalKind kind, std::string_view text) {
  return stored_.entries.emplace_back(
      JournalEntry{.tick = tick_, .seat = seat_, .kind = kind, .text = journal_text(text)});
}

JournalEntry& SeatJournal::spend(JournalKind kind, std::string_view text) {
  JournalEntry& entry = add(kind, text);
  Usage& usage = usage_of(kind);
  ++usage.in_turn;
  ++usage.in_match;
  usage.bytes += entry.text.size();
  usage.notice.reset();
  return entry;
}

void SeatJournal::drop(JournalKind kind) {
  Usage& usage = usage_of(kind);
  const std::size_t notice = usage.notice.value_or(stored_.entries.size());
  if (notice == stored_.entries.size()) {
    add(JournalKind::dropped, fmt::format("too many {}: no more of this {} are kept", room_for(kind).things,
                                          is_full(kind) ? "match" : "turn"));
  }
  usage.notice = notice;
  ++stored_.entries[notice].count;
}

void SeatJournal::print(std::string_view line) {
  if (!has_room(JournalKind::print)) return drop(JournalKind::print);
  spend(JournalKind::print, line);
}

void SeatJournal::print_last_words(std::string_view line) { add(JournalKind::print, line); }

void SeatJournal::refuse(ConstRef order, std::string_view reason) {
  if (refusals_ignored_) return;
  if (!has_room(JournalKind::refused)) return drop(JournalKind::refused);
  const std::string json = json_of_refused(order);
  // A deep order would pass the limit on nesting once it is inside a file or a message.
  const bool is_small = json.size() <= longest_journal_text &&
                        std::ranges::count(json, '{') + std::ranges::count(json, '[') <= 32;
  spend(JournalKind::refused, reason).order = is_small ? parse_json(json) : Value(journal_text(json));
  usage_of(JournalKind::refused).bytes += std::min(json.size(), longest_journal_text);
}

void SeatJournal::time_out() {
  if (!has_room(JournalKind::timeout)) return drop(JournalKind::timeout);
  spend(JournalKind::timeout, "it ran out of time, and gave no orders in this turn");
}

void SeatJournal::crash(std::string_view error, std::string_view traceback) {
  add(JournalKind::crash, error).traceback = journal_text(traceback, longest_traceback);
}

void SeatJournal::think(double seconds) {
  const int turn = tick_ / ticks_per_turn_;
  if (stored_.microseconds.empty()) stored_.first_turn = turn;
  const int index = turn - stored_.first_turn;
  if (index >= most_timed_turns) return;
  stored_.microseconds.resize(index + 1);
  stored_.microseconds.back() = rounded_microseconds(seconds);
}

std::vector<JournalEntry> JournalCursor::take_before(int tick,
                                                     std::span<const StoredJournal* const> journals) {
  taken_.resize(journals.size());
  std::vector<const JournalEntry*> due;
  for (std::size_t seat = 0; seat < journals.size(); ++seat) {
    const std::vector<JournalEntry>& entries = journals[seat]->entries;
    for (std::size_t& next = taken_[seat]; next < entries.size() && entries[next].tick < tick; ++next)
      due.push_back(&entries[next]);
  }
  std::ranges::sort(due, {}, [](const JournalEntry* one) { return std::tuple(one->tick, one->seat, one); });
  std::vector<JournalEntry> taken;
  taken.reserve(due.size());
  for (const JournalEntry* entry : due) taken.push_back(*entry);
  return taken;
}

void note_encoder(const Match& match, Seat seat, const Encoder& encoder) {
  SeatJournal* journal = match.journal(seat);
  if (journal != nullptr && journal->stored().senses.encoder.is_null())
    journal->sense({.encoder = encoder.encoding().options});
}

Value record_of(const JournalEntry& entry) {
  Value record = Value::Object{
      {"tick", entry.tick}, {"seat", entry.seat}, {"kind", name_of(entry.kind)}, {"text", entry.text}};
  if (entry.kind == JournalKind::refused) record.set("order", entry.order);
  if (entry.kind == JournalKind::crash) record.set("traceback", entry.traceback);
  if (entry.kind == JournalKind::dropped) record.set("count", entry.count);
  return record;
}

std::vector<const StoredJournal*> journals_of(const Match& match) {
  std::vector<const StoredJournal*> journals;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (const SeatJournal* journal = match.journal(seat)) journals.push_back(&journal->stored());
  }
  return journals;
}

Value thinking_at(const Layout& layout, int tick, std::span<const StoredJournal* const> journals) {
  Value::List by_seat;
  for (std::size_t seat = 0; seat < journals.size(); ++seat) {
    if (const std::optional<double> seconds = journals[seat]->thinking_seconds(layout, tick)) {
      by_seat.resize(journals.size());
      by_seat[seat] = *seconds;
    }
  }
  return by_seat;
}

}  // namespace holmgang
