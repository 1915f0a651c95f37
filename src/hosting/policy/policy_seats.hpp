#pragma once

#include <functional>
#include <map>
#include <optional>

#include "hosting/policy/policy.hpp"
#include "hosting/seat_driver.hpp"

namespace holmgang {

/// A seat of `PolicySeats`, as it is pickled.
struct SavedPolicySeat {
  Seat seat = 0;
  int file = 0;  ///< An index, as many seats of many matches share one.
  std::vector<float> memory;

  void fields(Fields& f);
};

/// Plays the seats of one match that hold policies. It is a value: a copy goes on as the original would.
class PolicySeats final : public SeatDriver {
 public:
  /// Makes an encoder for the match's game, rules and teams.
  using EncoderMaker = std::function<std::shared_ptr<const Encoder>(const Settings&)>;

  PolicySeats() = default;
  /// From what `save` gave.
  PolicySeats(const Match& match, const std::vector<SavedPolicySeat>& saved,
              const std::vector<SharedPolicy>& policies);

  /// Throws InputError if the policy does not fit the match, or the seat has a parameter that it lacks.
  void add(const MatchConfig& config, Seat seat, SharedPolicy policy, const EncoderMaker& make_encoder);
  bool holds(Seat seat) const { return seats_.contains(seat); }

  void act(Match& match, Seat seat) override;
  /// From now on, `listener` is told how many seconds each choice took.
  void time_turns(std::function<void(Seat, double)> listener) { on_turn_ = std::move(listener); }

  /// Clears the memory of every seat but `kept`.
  void forget(std::optional<Seat> kept = std::nullopt);
  /// Adds the policies that `files` lacks.
  std::vector<SavedPolicySeat> save(std::vector<std::string>& files) const;

 private:
  struct PolicySeat {
    SharedPolicy policy;
    std::shared_ptr<const Encoder> encoder;
    bool sampled = false;
    std::vector<float> memory;
  };

  std::map<Seat, PolicySeat> seats_;
  std::function<void(Seat, double)> on_turn_;
};

/// The policies in the `files` of `PolicySeats::save`.
std::vector<SharedPolicy> decode_policies(std::vector<std::string> files);

}  // namespace holmgang
