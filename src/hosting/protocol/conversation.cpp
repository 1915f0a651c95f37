#include "hosting/protocol/conversation.hpp"

#include <fmt/core.h>

#include <bit>

#include "core/base64.hpp"
#include "engine/replay/seat_journal.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

using namespace protocol;

template <class Message>
Message read_as(const Value& value) {
  Message message;
  detail::restore(value, ref_to(message));
  return message;
}

Value without_type(const Value& message) {
  Value::Object members = message.object();
  std::erase_if(members, [](const Value::Member& member) { return member.key == "type"; });
  return members;
}

/// The match's seed would tell an agent that keeps notes what to expect when the same map is played again.
MatchResult as_told_to(Seat seat, MatchResult result, Seed own_seed) {
  result.seed = own_seed;
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      if (player.seat != seat) player.error.clear();
    }
  }
  return result;
}

StepMessage step_for(Match& match, Seat seat, const Encoder& encoder, TurnMessage turn) {
  static_assert(std::endian::native == std::endian::little);
  std::vector<float> features(encoder.encoding().observation_size());
  std::vector<std::uint8_t> mask(encoder.encoding().mask_size());
  match.encode(encoder, seat, features, mask);
  StepMessage step{std::move(turn),
                   base64({reinterpret_cast<const char*>(features.data()), features.size() * sizeof(float)})};
  for (const std::uint8_t offered : mask) step.mask += offered != 0 ? '1' : '0';
  return step;
}

}  // namespace

int Conversation::present_turn() const {
  const int ticks = match_.layout().ticks_per_turn;
  return (match_.tick() + ticks - 1) / ticks;
}

void Conversation::send_start(const std::optional<Clocks>& clocks) {
  const SeatConfig& config = match_.config().seats[seat_];
  StartMessage start{.game = match_.config().game,
                     .seat = seat_,
                     .team = match_.layout().team_of_seat[seat_],
                     .seed = match_.seed_of(seat_),
                     .parameters = config.parameters,
                     .clocks = clocks};
  for (const Setting& written : config.written_parameters())
    start.parameter_texts.set(written.key, written.value);
  append_message(outbox_, ref_to(start),
                 {{"rules", ref_to(match_.config().rules)},
                  {"options", ref_to(config.options)},
                  {"map", match_.briefing(seat_)}});
}

void Conversation::send_turn(std::optional<double> time_bank) {
  asked_turn_ = present_turn();
  stray_lines_ = 0;
  const TurnMessage turn{asked_turn_, std::exchange(refused_, {}), time_bank};
  if (encoder_) return append_message(outbox_, ref_to(step_for(match_, seat_, *encoder_, turn)));
  append_message(outbox_, ref_to(turn), {{"observation", match_.observe(seat_, sensors_)}});
}

void Conversation::send_end() {
  asked_turn_ = present_turn();
  ended_ = true;
  const EndMessage end{asked_turn_, as_told_to(seat_, match_.result(), match_.seed_of(seat_))};
  append_message(outbox_, ref_to(end), {{"observation", match_.observe(seat_, Sensors::all)}});
}

Conversation::Heard Conversation::hear(std::string_view line) {
  line = trimmed(line);
  if (line.empty()) return Heard::nothing_final;
  // Text of another kind is most likely a stray print, and the real answer is still to come.
  if (!line.starts_with('{')) {
    refuse_line(fmt::format("stdout is for JSON objects, so print to stderr; got {}", in_quotes(line)));
    return Heard::nothing_final;
  }
  try {
    return hear_message(parse_json(line));
  } catch (const InputError& error) {
    refuse_line(error.what());
    // No turn is at stake before it is ready, so a printed object need not be its answer.
    return ready_ ? Heard::garbled_answer : Heard::nothing_final;
  }
}

Conversation::Heard Conversation::hear_message(const Value& message) {
  const std::string type = with_place("type", [&] { return message["type"].text(); });
  if (type == "query") {
    if (!ended_) answer_query(without_type(message));
    return Heard::nothing_final;
  }
  if (type == "reject") {
    with_place(type, [&] { hear_reject(message); });
    return Heard::nothing_final;
  }
  if (type != "ready" && type != "act")
    throw InputError(unknown_name("message type", type, std::vector<std::string>{"ready", "act", "query"}));
  if (!ready_) {
    if (type != "ready") throw InputError("the answer to start is ready, not " + type);
    with_place(type, [&] { hear_ready(message); });
    return Heard::answer;
  }
  if (type == "act") return with_place(type, [&] { return hear_act(message); });
  refuse_line("ready was sent twice");
  return Heard::nothing_final;
}

std::shared_ptr<const Encoder> Conversation::encoder_with(const Value& options) const {
  return match_.encoder(options.is_null() ? Settings{} : settings_of(options, "options"));
}

void Conversation::hear_ready(const Value& message) {
  const auto ready = read_as<ReadyMessage>(message);
  if (!ready.encoder.is_null()) encoder_ = with_place("encoder", [&] { return encoder_with(ready.encoder); });
  sensors_ = ready.sensors;
  ready_ = true;
  if (SeatJournal* journal = match_.journal(seat_))
    journal->sense(encoder_ ? Senses{.encoder = ready.encoder} : Senses{.sensors = sensors_});
}

/// Only the user's own words can be at fault, so an agent that was given none cannot stop a run.
void Conversation::hear_reject(const Value& message) {
  constexpr std::size_t longest_reason = 500;
  const auto reject = read_as<RejectMessage>(message);
  if (ready_) throw InputError("it is too late after ready");
  if (match_.config().seats[seat_].parameters.find(reject.parameter) == nullptr)
    throw InputError("no parameter " + in_quotes(reject.parameter) + " was given");
  rejection_ = printable(reject.reason.substr(0, longest_reason));
}

Conversation::Heard Conversation::hear_act(const Value& message) {
  act_ = read_as<ActMessage>(message);
  if (act_.turn == asked_turn_) return Heard::answer;
  const std::string reason = fmt::format("it is for turn {}, but turn {} was asked", act_.turn, asked_turn_);
  if (act_.turn > asked_turn_) throw InputError(reason);
  refuse_line("act: " + reason);
  return Heard::nothing_final;
}

void Conversation::answer_query(const Value& message) {
  ++stats_.queries;
  try {
    const Value& kind = message["ask"];
    if (kind == Value(type_of<CanQuery>().tag)) {
      const Verdict verdict = match_.check(seat_, read_as<CanQuery>(message).actions);
      append_message(outbox_, "answer", ref_to(CanAnswer{static_cast<bool>(verdict), verdict.reason()}));
    } else if (kind == Value(type_of<ObservationQuery>().tag)) {
      append_message(outbox_, "answer", ref_to(ObservationAnswer{}),
                     {{"observation", match_.observe(seat_, Sensors::all)}});
    } else if (kind == Value(type_of<EncodingQuery>().tag)) {
      const auto encoder = encoder_with(read_as<EncodingQuery>(message).options);
      append_message(outbox_, "answer", ref_to(EncodingAnswer{encoder->encoding()}));
    } else {
      append_message(outbox_, "answer", ref_to(match_.ask(seat_, message)));
    }
  } catch (const InputError& error) {
    refuse(message, std::string("query: ") + error.what());
    append_message(outbox_, "answer", ref_to(ErrorAnswer{error.what()}));
  }
}

void Conversation::obey() {
  detail::AgentSlot& slot = match_.slot(seat_);
  if (act_.state) slot.report(*act_.state);
  if (ended_) return;
  if (act_.choices) obey_choices(*act_.choices);
  for (const Value& action : act_.actions) {
    if (const Verdict verdict = match_.submit(seat_, action); !verdict) explain(action, verdict.reason());
  }
  act_.drawings.resize(std::min<std::size_t>(act_.drawings.size(), most_drawings_in_a_turn));
  for (const Value& drawing : act_.drawings) {
    try {
      slot.draw(read_as<Drawing>(drawing));
    } catch (const InputError& error) {
      refuse(drawing, std::string("drawing: ") + error.what());
    }
  }
}

void Conversation::obey_choices(const std::vector<int>& choices) {
  try {
    if (!encoder_) throw InputError("they need an encoder, which ready asks for");
    match_.choose(*encoder_, seat_, choices);
  } catch (const InputError& error) {
    refuse(Value::List(choices.begin(), choices.end()), std::string("choices: ") + error.what());
  }
}

void Conversation::explain(const Value& action, const std::string& reason) {
  constexpr std::size_t most_explained = 32;
  constexpr std::size_t longest_repeated = 1000;
  std::string text = action.is_null() ? "" : to_json(action);
  if (text.size() > longest_repeated) text.clear();
  stats_.complain({reason, text, asked_turn_, 1});
  if (refused_.size() < most_explained) refused_.push_back({text.empty() ? Value() : action, reason});
}

void Conversation::refuse(const Value& action, const std::string& reason) {
  match_.slot(seat_).refuse(ref_to(action), reason);
  explain(action, reason);
}

void Conversation::refuse_line(const std::string& reason) {
  if (ended_) return;
  ++stray_lines_;
  last_protocol_error_ = reason;
  refuse({}, reason);
}

}  // namespace holmgang
