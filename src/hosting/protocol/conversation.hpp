#pragma once

#include <optional>
#include <string>

#include "holmgang/engine/match.hpp"
#include "hosting/protocol/agent_stats.hpp"
#include "hosting/protocol/messages.hpp"

namespace holmgang {

/// What the engine and one agent say to each other. It knows nothing of processes or of time.
///
/// The two take turns: the engine asks nothing new until its last question has been answered, however late.
/// So an agent that awaits the answer to a query never reads anything else.
class Conversation {
 public:
  /// What a line did to the open question.
  enum class Heard : std::uint8_t { nothing_final, answer, garbled_answer };

  /// Lines for the agent are appended to `outbox`.
  Conversation(Match& match, Seat seat, std::string& outbox, AgentStats& stats)
      : match_(match), seat_(seat), outbox_(outbox), stats_(stats) {}

  void send_start(const std::optional<Clocks>& clocks);
  void send_turn(std::optional<double> time_bank);
  void send_end();

  Heard hear(std::string_view line);
  /// Carries out the act that was last heard.
  void obey();

  bool ready() const { return ready_; }
  /// Why the agent cannot play with the parameters that it was given, once it has said so.
  const std::optional<std::string>& rejection() const { return rejection_; }
  bool ended() const { return ended_; }
  /// False for the turns that its encoder skips.
  bool wants_turn() const { return !encoder_ || match_.at_step(*encoder_); }
  /// The number that the match's present turn has in messages.
  int present_turn() const;
  int asked_turn() const { return asked_turn_; }
  /// Lines that were out of place since the last question, and why the latest was.
  int stray_lines() const { return stray_lines_; }
  const std::string& last_protocol_error() const { return last_protocol_error_; }

 private:
  Heard hear_message(const Value& message);
  void hear_ready(const Value& message);
  void hear_reject(const Value& message);
  Heard hear_act(const Value& message);
  void answer_query(const Value& message);
  void obey_choices(const std::vector<int>& choices);
  std::shared_ptr<const Encoder> encoder_with(const Value& options) const;
  void explain(const Value& action, const std::string& reason);
  void refuse(const Value& action, const std::string& reason);
  void refuse_line(const std::string& reason);

  Match& match_;
  Seat seat_;
  std::string& outbox_;
  AgentStats& stats_;
  bool ready_ = false;
  bool ended_ = false;
  std::optional<std::string> rejection_;
  Sensors sensors_ = Sensors::all;
  std::shared_ptr<const Encoder> encoder_;
  int asked_turn_ = 0;
  protocol::ActMessage act_;
  std::vector<protocol::Mistake> refused_;
  int stray_lines_ = 0;
  std::string last_protocol_error_;
};

}  // namespace holmgang
