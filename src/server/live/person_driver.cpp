#include "server/live/person_driver.hpp"

#include "engine/replay/seat_journal.hpp"

namespace holmgang::server {

void PersonDriver::act(Match& match, Seat seat) {
  if (match.over()) return;
  idle(match, seat);
  for (const Value& action : viewers_.take_actions(seat, match.at_turn())) {
    if (const Verdict verdict = match.check(seat, {action})) {
      match.submit(seat, action);
    } else {
      // A key at the wrong moment is worth a line, but is no fault.
      if (SeatJournal* journal = match.journal(seat)) journal->refuse(ref_to(action), verdict.reason());
      viewers_.tell(seat,
                    Value::Object{{"type", "refused"}, {"action", action}, {"reason", verdict.reason()}});
    }
  }
}

void PersonDriver::idle(Match& match, Seat seat) {
  for (const Value& asked : viewers_.take_queries(seat)) {
    Value answer;
    try {
      answer = match.ask(seat, asked["query"]);
    } catch (const InputError& error) {
      answer = Value::Object{{"answer", "error"}, {"reason", error.what()}};
    }
    viewers_.tell(seat, Value::Object{{"type", "answer"}, {"id", asked["id"]}, {"answer", answer}});
  }
}

}  // namespace holmgang::server
