#pragma once

#include <array>

#include "holmgang/engine/replay.hpp"

namespace holmgang {

/// One seat's journal, as replays and results databases store it.
struct StoredJournal {
  std::vector<JournalEntry> entries;  ///< In order of time.
  Senses senses;
  int first_turn = 0;
  std::vector<std::uint32_t> microseconds;  ///< Of thinking, by turn from `first_turn`. 0 if it had no turn.

  /// In the turn that starts on this tick, if one does and the seat was timed in it.
  std::optional<double> thinking_seconds(const Layout& layout, int tick) const;
  void fields(Fields& f);
};

/// Longer lines, reasons and orders are cut to this many bytes.
inline constexpr std::size_t longest_journal_text = 2000;
inline constexpr std::size_t longest_traceback = 16'000;

/// Notes what befalls one seat, on the tick that the match is at. Each kind of entry has room of its own, so
/// that no flood pushes out another kind. What finds no room is counted in a `dropped` entry.
class SeatJournal {
 public:
  SeatJournal(Seat seat, int tick, int ticks_per_turn)
      : seat_(seat), tick_(tick), ticks_per_turn_(ticks_per_turn) {}

  void move_to(int tick) { tick_ = tick; }

  void print(std::string_view line);
  /// One of the last few lines before a crash, which are kept even after a flood.
  void print_last_words(std::string_view line);
  void refuse(ConstRef order, std::string_view reason);
  /// For orders that would not have been played anyway.
  void ignore_refusals(bool ignored) { refusals_ignored_ = ignored; }
  void time_out();
  void crash(std::string_view error, std::string_view traceback);
  void think(double seconds);
  void sense(Senses senses) { stored_.senses = std::move(senses); }

  const StoredJournal& stored() const { return stored_; }
  /// Takes a stored one in place of all that it has noted.
  void restore(StoredJournal stored) { stored_ = std::move(stored); }

 private:
  struct Usage {
    int turn = -1;
    int in_turn = 0, in_match = 0;
    std::size_t bytes = 0;
    std::optional<std::size_t> notice;  ///< The entry that counts what is being dropped.
  };

  Usage& usage_of(JournalKind kind);
  bool is_full(JournalKind kind);
  bool has_room(JournalKind kind);
  JournalEntry& add(JournalKind kind, std::string_view text);
  JournalEntry& spend(JournalKind kind, std::string_view text);
  void drop(JournalKind kind);

  Seat seat_;
  int tick_;
  int ticks_per_turn_;
  bool refusals_ignored_ = false;
  StoredJournal stored_;
  std::array<Usage, 3> usage_;  ///< Of prints, refusals and timeouts.
};

/// Hands out the entries of all seats once each, in order of tick and then of seat.
class JournalCursor {
 public:
  /// Those before `tick` that it has not given yet.
  std::vector<JournalEntry> take_before(int tick, std::span<const StoredJournal* const> journals);

 private:
  std::vector<std::size_t> taken_;
};

/// Notes that the seat plays through this encoder, if the match keeps a journal.
void note_encoder(const Match& match, Seat seat, const Encoder& encoder);

/// Its `tick`, `seat`, `kind` and `text`, and those of its other fields that it uses.
Value record_of(const JournalEntry& entry);

/// By seat. Empty if the match keeps no journal.
std::vector<const StoredJournal*> journals_of(const Match& match);

/// A list by seat, of seconds or null, for the turn that starts on this tick. Empty if nobody was timed.
Value thinking_at(const Layout& layout, int tick, std::span<const StoredJournal* const> journals);

}  // namespace holmgang
