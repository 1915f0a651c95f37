#pragma once

#include <memory>

#include "holmgang/detail/agent.hpp"
#include "holmgang/engine/player.hpp"

// Lets a typed agent play in a match that runs in another process. Only Registry and `holmgang agent` use it.
namespace holmgang::detail {

/// The way to that process.
class RemoteMatch {
 public:
  virtual ~RemoteMatch() = default;

  virtual void fetch_all_sensors(Ref observation) = 0;
  virtual void ask(ConstRef query, Ref answer) = 0;
  /// Refused orders are passed on too, so that the match counts them as it would for an agent of its own.
  virtual void order(ConstRef action) = 0;
};

class RemoteSeat {
 public:
  virtual ~RemoteSeat() = default;

  /// The caller fills these two once, and the observation before each turn.
  virtual Ref told_rules() = 0;
  virtual Ref told_briefing() = 0;
  virtual Ref told_observation() = 0;
  virtual void let_act(AnyAgent& agent, AgentSlot& slot, bool match_is_over) = 0;
};

template <class Player>
class RemoteSeatOf final : public RemoteSeat, SeatLink<typename Player::Api> {
 public:
  using Api = typename Player::Api;

  static std::unique_ptr<RemoteSeat> create(RemoteMatch& match) {
    return std::make_unique<RemoteSeatOf>(match);
  }
  explicit RemoteSeatOf(RemoteMatch& match) : match_(match) {}

  Ref told_rules() override { return ref_to(rules_); }
  Ref told_briefing() override { return ref_to(briefing_); }
  Ref told_observation() override { return ref_to(cheap_); }

  void let_act(AnyAgent& agent, AgentSlot& slot, bool match_is_over) override {
    over_ = match_is_over;
    fetched_ = false;
    orders_.clear();
    Player me(*this, slot);
    auto& typed = static_cast<AgentFor<Player>&>(agent);
    over_ ? typed.finish(me) : typed.act(me);
  }

 private:
  const typename Api::Rules& rules() const override { return rules_; }
  const typename Api::Briefing& briefing() const override { return briefing_; }
  bool over() const override { return over_; }
  std::vector<typename Api::Action>& orders() override { return orders_; }

  const typename Api::Observation& observe(Sensors sensors) override {
    if (sensors == Sensors::cheap) return cheap_;
    if (!std::exchange(fetched_, true)) match_.fetch_all_sensors(ref_to(all_));
    return all_;
  }

  typename Api::Answer ask(const typename Api::Query& query) override {
    typename Api::Answer answer;
    match_.ask(ref_to(query), ref_to(answer));
    return answer;
  }

  Verdict submit(typename Api::Action action) override {
    match_.order(ref_to(action));
    return SeatLink<Api>::submit(std::move(action));
  }

  RemoteMatch& match_;
  typename Api::Rules rules_{};
  typename Api::Briefing briefing_{};
  typename Api::Observation cheap_{}, all_{};
  std::vector<typename Api::Action> orders_;
  bool fetched_ = false;
  bool over_ = false;
};

}  // namespace holmgang::detail
