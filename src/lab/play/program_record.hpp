#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/replay/seat_journal.hpp"

// What a match's programs and policies did. A replay is rebuilt from it; built-in agents just play again.
namespace holmgang::lab {

/// One accepted order of a seat that a program drove, or else a change in that seat's faults.
struct RecordedOrder {
  int tick = 0;
  Seat seat = 0;
  Value action;
  std::optional<Faults> faults;  ///< In all, so far.
  std::string error;

  void fields(Fields& f);
};

/// What a program drew on one tick, and its state if that was new.
struct Annotation {
  int tick = 0;
  Seat seat = 0;
  std::optional<std::string> state;
  std::vector<Drawing> drawings;

  void fields(Fields& f);
};

struct ProgramRecord {
  std::vector<RecordedOrder> orders;  ///< In the order given.
  // Version 1 of the stored form has neither of these.
  std::vector<Annotation> annotations;  ///< Likewise.
  std::vector<StoredJournal> journals;  ///< By seat, and blank for built-in agents. Empty if all are such.

  bool empty() const { return orders.empty() && journals.empty(); }
  void fields(Fields& f);
};

/// Makes the record of a match as it is played.
class ProgramRecorder {
 public:
  /// Make it before the programs start, so that it has what they print then.
  explicit ProgramRecorder(Match& match);

  /// Call it after each step.
  void record();
  ProgramRecord finish();

 private:
  struct RecordedSeat {
    Seat seat = 0;
    bool crashed = false;
    std::string state;
    int first_drop = 0;  ///< The tick.
    std::int64_t dropped_drawings = 0;
  };

  void note_faults(RecordedSeat& recorded);
  void note_annotations(RecordedSeat& recorded);

  Match& match_;
  std::vector<RecordedSeat> seats_;
  ProgramRecord record_;
};

/// Plays the match to its end with this record. Throws InputError if it is damaged.
void play_from(Match& match, const ProgramRecord& record, const std::function<void()>& after_step);
/// The same, and returns its replay.
std::string replay_from(Match& match, const ProgramRecord& record);

}  // namespace holmgang::lab
