#pragma once

#include <deque>
#include <string>

#include "engine/replay/seat_journal.hpp"

namespace holmgang {

/// Turns what a program writes to stderr into its journal's prints. The latest lines are held back until the
/// turn is over, since they may prove to be a traceback.
class Transcript {
 public:
  explicit Transcript(SeatJournal& journal) : journal_(journal) {}

  /// In pieces of any size.
  void hear(std::string_view bytes);
  /// Enters all that it holds. An unfinished line ends here.
  void flush();
  /// For a program that is still thinking: a traceback waits for the crash that may follow.
  void flush_up_to_traceback();
  /// After a crash: enters the last prints, and returns the traceback, if the program wrote one.
  std::string take_traceback();

 private:
  void end_line();
  void enter(std::size_t lines);

  SeatJournal& journal_;
  std::deque<std::string> held_;
  std::string unfinished_;
};

}  // namespace holmgang
