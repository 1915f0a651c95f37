#pragma once

#include "holmgang/core/archive.hpp"
#include "lab/play/batch.hpp"

// What the runner, the bridge (python/holmgang/_ray) and the workers tell each other, as lines of JSON. All
// three come from one program, so there are no versions to agree on.
namespace holmgang::lab {

/// What a worker needs before it can play. Paths are relative to its working folder.
struct WorkerSetup {
  Conditions conditions;
  std::vector<AgentSpec> entrants;

  void fields(Fields& f) {
    f("conditions", conditions);
    f("entrants", entrants);
  }
};

/// A part of a batch, for one thread of one worker.
struct Piece {
  std::int64_t number = 0;  ///< They rise.
  Batch site;               ///< The batch with only its first fixture, which decides the map.
  std::vector<Fixture> fixtures;

  void fields(Fields& f) {
    f("number", number);
    f("site", site);
    f("fixtures", fixtures);
  }
};

/// An exception on its way to another process.
struct RemoteProblem {
  std::string message;
  std::string details;
  bool bad_input = false;

  void fields(Fields& f) {
    f("message", message);
    f("details", details);
    f("bad_input", bad_input);
  }
};

/// A worker's answer to a piece, or with number 0 to its setup. A line for each outcome follows it.
struct PieceReply {
  std::int64_t number = 0;
  int outcomes = 0;
  double seconds = 0;  ///< Of play, without building the map.
  std::optional<RemoteProblem> problem;

  void fields(Fields& f) {
    f("number", number);
    f("outcomes", outcomes);
    f("seconds", seconds);
    f("problem", problem);
  }
};

template <class Message>
Message message_from(const Value& value) {
  Message message{};
  from_value(value, ref_to(message));
  return message;
}

}  // namespace holmgang::lab
