#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "holmgang/hosting.hpp"

// The messages of the agent protocol, without the parts whose types belong to the game.
namespace holmgang::protocol {

inline constexpr int version = 1;

/// With `rules`, `options` and `map`.
struct StartMessage {
  int protocol = version;
  std::string game;
  Seat seat = 0;
  int team = 0;
  Seed seed = 0;
  Value parameters;
  Value parameter_texts = Value::Object{};
  std::optional<Clocks> clocks;
  void fields(Fields& f);
};

struct Mistake {
  Value action;
  std::string reason;
  void fields(Fields& f);
};

/// With `observation`.
struct TurnMessage {
  int turn = 0;
  std::vector<Mistake> refused;
  std::optional<double> time_bank;
  void fields(Fields& f);
};

/// In place of a turn, for an agent that has asked for an encoder.
struct StepMessage {
  TurnMessage turn;
  std::string features, mask;
  void fields(Fields& f);
};

/// With `observation`.
struct EndMessage {
  int turn = 0;
  MatchResult result;
  void fields(Fields& f);
};

struct ReadyMessage {
  Sensors sensors = Sensors::all;
  Value encoder;
  void fields(Fields& f);
};

/// In place of `ready`.
struct RejectMessage {
  std::string parameter, reason;

  void fields(Fields& f);
};

struct ActMessage {
  int turn = 0;
  std::optional<std::vector<int>> choices;
  std::vector<Value> actions;
  std::optional<std::string> state;
  std::vector<Value> drawings;
  void fields(Fields& f);
};

// The queries of every game, and their answers. On the line, a query or an answer also has a `type`.

struct CanQuery {
  std::vector<Value> actions;
  void fields(Fields& f);
};
struct CanAnswer {
  bool accepted = false;
  std::string reason;
  void fields(Fields& f);
};

struct ObservationQuery {
  static void fields(Fields& f);
};
/// With `observation`.
struct ObservationAnswer {
  static void fields(Fields& f);
};

struct EncodingQuery {
  Value options;
  void fields(Fields& f);
};
struct EncodingAnswer {
  Encoding encoding;
  void fields(Fields& f);
};

struct ErrorAnswer {
  std::string reason;
  void fields(Fields& f);
};

struct Part {
  const char* key;
  ConstRef value;
};

/// Appends the line for a message and its parts.
void append_message(std::string& out, ConstRef message, std::initializer_list<Part> parts = {});
/// The same for a query or an answer, with `type` put in front.
void append_message(std::string& out, const char* type, ConstRef message,
                    std::initializer_list<Part> parts = {});

/// A JSON Schema for every line of the protocol in this game.
Value schema_for(const GameEntry& game);

}  // namespace holmgang::protocol
