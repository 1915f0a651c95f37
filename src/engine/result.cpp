#include "holmgang/engine/result.hpp"

namespace holmgang {

void Faults::fields(Fields& f) {
  f("timeouts", timeouts);
  f("invalid_actions", invalid_actions);
  f("crashed", crashed);
}

void PlayerResult::fields(Fields& f) {
  f("seat", seat);
  f("agent", agent);
  f("score", score);
  f("stats", stats);
  f("faults", faults);
  f("error", error);
  f("log", log);
}

void TeamResult::fields(Fields& f) {
  f("name", name);
  f("score", score);
  f("players", players);
  f.added("forfeited", forfeited);
}

void MatchResult::fields(Fields& f) {
  f("game", game);
  f("rules_version", rules_version);
  f("seed", seed);
  f("turns", turns);
  f("game_seconds", game_seconds);
  f("end", end);
  f("winner", winner);
  f("hash", hash);
  f("teams", teams);
}

}  // namespace holmgang
