#include "hosting/protocol/serve_agent.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cstdio>
#include <system_error>

#include "hosting/process/descriptor.hpp"
#include "hosting/protocol/messages.hpp"

namespace holmgang {
namespace {

/// The engine may be of a later version than this program.
void read_told(const Value& value, Ref target) { from_value(value, target, UnknownKeys::skip); }

class StandardStreams final : public detail::RemoteMatch {
 public:
  StandardStreams() : output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  }

  /// None when the engine has gone.
  std::optional<Value> receive() {
    std::size_t end = inbox_.find('\n');
    while (end == std::string::npos) {
      std::array<char, 65'536> bytes;
      const ssize_t length = read(STDIN_FILENO, bytes.data(), bytes.size());
      if (length < 0 && errno == EINTR) continue;
      if (length <= 0) return std::nullopt;
      inbox_.append(bytes.data(), length);
      end = inbox_.find('\n', inbox_.size() - length);
    }
    Value message = with_place("stdin", [&] { return parse_json(std::string_view(inbox_).substr(0, end)); });
    inbox_.erase(0, end + 1);
    return message;
  }

  void send(const auto&... message) {
    std::fflush(stdout);  // So that an unfinished line belongs to this turn.
    std::string line;
    protocol::append_message(line, message...);
    for (std::string_view rest = line; !rest.empty();) {
      const ssize_t length = write(output_.number(), rest.data(), rest.size());
      if (length < 0 && errno != EINTR)
        throw std::system_error(errno, std::generic_category(), "cannot write");
      rest.remove_prefix(std::max<ssize_t>(0, length));
    }
  }

  std::vector<Value> take_orders() { return std::exchange(orders_, {}); }

  void fetch_all_sensors(Ref observation) override {
    read_told(end_ ? (*end_)["observation"] : answer_to(ref_to(protocol::ObservationQuery{}))["observation"],
              observation);
  }
  void ask(ConstRef query, Ref answer) override { read_told(answer_to(query), answer); }
  void order(ConstRef action) override { orders_.push_back(to_value(action)); }
  void note_end(const Value& message) { end_ = message; }

 private:
  Value answer_to(ConstRef query) {
    if (end_) throw std::logic_error("an agent in a process of its own cannot ask after the match");
    send("query", query);
    std::optional<Value> answer = receive();
    if (!answer) throw std::runtime_error("the engine has gone");
    if ((*answer)["answer"] == Value("error")) throw std::invalid_argument((*answer)["reason"].text());
    return std::move(*answer);
  }

  Descriptor output_;
  std::string inbox_;
  std::vector<Value> orders_;
  std::optional<Value> end_;
};

}  // namespace

void serve_agent(const GameEntry& game, const AgentSpec& spec) {
  const std::unique_ptr<detail::AnyAgent> agent = game.agent(spec.agent).create();
  configure({agent->parameters()}, spec.settings, spec.agent + " parameter");

  StandardStreams engine;
  const std::optional<Value> first = engine.receive();
  if (!first) return;
  if ((*first)["type"] != Value("start")) throw InputError("stdin: the first message must be start");
  protocol::StartMessage start;
  read_told(*first, ref_to(start));
  if (start.game != game.name)
    throw InputError(fmt::format("this agent plays {}, not {}", game.name, start.game));
  for (const Setting& setting : settings_of(start.parameter_texts, "")) {
    try {
      configure({agent->parameters()}, {setting}, spec.agent + " parameter");
    } catch (const InputError& error) {
      engine.send(ref_to(protocol::RejectMessage{setting.key, error.what()}));
      throw;
    }
  }
  const std::unique_ptr<detail::RemoteSeat> seat = game.remote_seat(engine);
  read_told((*first)["rules"], seat->told_rules());
  read_told((*first)["map"], seat->told_briefing());
  detail::AgentSlot slot{.random = Random(start.seed)};
  engine.send(ref_to(protocol::ReadyMessage{Sensors::cheap}));

  while (const std::optional<Value> message = engine.receive()) {
    const bool over = (*message)["type"] == Value("end");
    if (over) engine.note_end(*message);
    protocol::ActMessage act;
    read_told((*message)["turn"], ref_to(act.turn));
    read_told((*message)["observation"], seat->told_observation());
    seat->let_act(*agent, slot, over);
    act.actions = engine.take_orders();
    act.state = slot.state;
    for (const Drawing& drawing : std::exchange(slot.drawings, {}))
      act.drawings.push_back(to_value(ref_to(drawing)));
    engine.send(ref_to(act));
    if (over) return;
  }
}

}  // namespace holmgang
