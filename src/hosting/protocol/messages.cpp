#include "hosting/protocol/messages.hpp"

#include "hosting/protocol/json_writer.hpp"

namespace holmgang::protocol {
namespace {

constexpr std::size_t most_actions = 100;

}  // namespace

void StartMessage::fields(Fields& f) {
  f.tag("type", "start", "The first message; answer with ready");
  f("protocol", protocol);
  f("game", game);
  f("seat", seat);
  f("team", team);
  f("seed", seed).help("This seat's own, for the agent's random numbers");
  f("parameters", parameters).help("What was written after the agent's name");
  f("parameter_texts", parameter_texts)
      .help("The same keys, each with its value as the text that was written");
  f("clocks", clocks).help("Null if they are off");
}

void Mistake::fields(Fields& f) {
  f("action", action).help("Null if it was long, or if a whole line was at fault");
  f("reason", reason);
}

void TurnMessage::fields(Fields& f) {
  f.tag("type", "turn", "Answer with any number of queries, then one act");
  f("turn", turn);
  f("refused", refused).help("What was invalid since the last turn, and why");
  f("time_bank", time_bank).unit("s").help("What is left of it");
}

void StepMessage::fields(Fields& f) {
  turn.fields(f);
  f.tag("type", "step", "A turn through the encoder; answer with any number of queries, then one act");
  f("features", features).help("The observation: little-endian 32-bit floats in base64");
  f("mask", mask).help("A 1 or a 0 for each choice of each part of an action");
}

void EndMessage::fields(Fields& f) {
  f.tag("type", "end", "The last message; exit, perhaps after an act that names a final state");
  f("turn", turn);
  f("result", result);
}

void ReadyMessage::fields(Fields& f) {
  f.tag("type", "ready");
  f("sensors", sensors).help("With cheap, turns leave out the costly sensors");
  f("encoder", encoder).help("An object of the encoder's options, to be sent steps in place of turns");
}

void RejectMessage::fields(Fields& f) {
  f.tag("type", "reject",
        "In place of ready: one of the parameters is wrong, which ends the run as bad input");
  f("parameter", parameter).required().help("A key of the start's parameters");
  f("reason", reason).required();
}

void ActMessage::fields(Fields& f) {
  f.tag("type", "act");
  f("turn", turn).required();
  f("choices", choices).at_most(most_actions).help("After a step: one for each part of an action");
  f("actions", actions).at_most(most_actions).help("With none, the player carries on as before");
  f("state", state).help("Names what the agent is doing, until it names another");
  f("drawings", drawings);
}

void CanQuery::fields(Fields& f) {
  f.tag("ask", "can", "Whether the last of these actions would be accepted after the others");
  f("actions", actions).required().at_most(most_actions);
}

void CanAnswer::fields(Fields& f) {
  f.tag("answer", "can");
  f("accepted", accepted);
  f("reason", reason);
}

void ObservationQuery::fields(Fields& f) {
  f.tag("ask", "observation", "This turn's, with the costly sensors");
}
void ObservationAnswer::fields(Fields& f) { f.tag("answer", "observation"); }

void EncodingQuery::fields(Fields& f) {
  f.tag("ask", "encoding", "What steps and choices would hold in this match");
  f("options", options).help("An object of the encoder's options");
}

void EncodingAnswer::fields(Fields& f) {
  f.tag("answer", "encoding");
  encoding.fields(f);
}

void ErrorAnswer::fields(Fields& f) {
  f.tag("answer", "error", "The query was malformed, and counts as an invalid action");
  f("reason", reason);
}

void append_message(std::string& out, ConstRef message, std::initializer_list<Part> parts) {
  append_json(message, out);
  out.pop_back();
  for (const auto& [key, value] : parts) {
    out.append(",\"").append(key).append("\":");
    append_json(value, out);
  }
  out += "}\n";
}

void append_message(std::string& out, const char* type, ConstRef message, std::initializer_list<Part> parts) {
  out.append(R"({"type":")").append(type).append("\"");
  const std::size_t brace = out.size();
  append_message(out, message, parts);
  out[brace] = ',';
}

}  // namespace holmgang::protocol
