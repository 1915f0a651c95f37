#include "hosting/policy/policy_seats.hpp"

#include <algorithm>
#include <chrono>

#include "engine/replay/seat_journal.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang {
namespace {

struct PolicyParameters {
  bool sampled = false;

  void fields(Fields& f) { f("sampled", sampled); }
};

PolicyParameters parameters_of(const Policy& policy, const SeatConfig& seat) {
  PolicyParameters parameters{policy.header.sampled};
  for (const Setting& setting : seat.written_parameters()) {
    if (setting.key != "sampled") {
      std::vector<std::string> known{"sampled"};
      for (const Value::Member& option : seat.options.object()) known.push_back(option.key);
      throw InputError(unknown_name("policy parameter", setting.key, known));
    }
    configure({ref_to(parameters)}, {setting}, "policy parameter");
  }
  return parameters;
}

}  // namespace

void SavedPolicySeat::fields(Fields& f) {
  f("seat", seat);
  f("file", file);
  f("memory", memory);
}

PolicySeats::PolicySeats(const Match& match, const std::vector<SavedPolicySeat>& saved,
                         const std::vector<SharedPolicy>& policies) {
  for (const auto& [seat, file, memory] : saved) {
    add(match.config(), seat, policies.at(file),
        [&](const Settings& options) { return match.encoder(options); });
    if (memory.size() != seats_[seat].memory.size()) throw InputError("a policy's saved memory is damaged");
    seats_[seat].memory = memory;
  }
}

void PolicySeats::add(const MatchConfig& config, Seat seat, SharedPolicy policy,
                      const EncoderMaker& make_encoder) {
  PolicySeat added{.sampled = parameters_of(*policy, config.seats.at(seat)).sampled,
                   .memory = std::vector<float>(policy->network.memory_size())};
  for (const auto& [other, earlier] : seats_) {
    if (earlier.policy == policy) added.encoder = earlier.encoder;
  }
  if (!added.encoder) {
    policy->check_game(config.game);
    added.encoder = make_encoder(policy->encoder_options(make_encoder({})->encoding()));
    policy->check_shapes(added.encoder->encoding());
  }
  added.policy = std::move(policy);
  seats_[seat] = std::move(added);
}

void PolicySeats::act(Match& match, Seat seat) {
  auto& [policy, encoder, sampled, memory] = seats_.at(seat);
  // Memory goes on while the seat is out of play, as it did in training.
  if (match.over() || !match.at_step(*encoder) || (memory.empty() && !match.active(seat))) return;
  note_encoder(match, seat, *encoder);
  const auto start = std::chrono::steady_clock::now();
  std::vector<float> observation(policy->network.inputs());
  std::vector<std::uint8_t> mask(policy->network.outputs());
  match.encode(*encoder, seat, observation, mask);
  match.choose(*encoder, seat, policy->choose(observation, mask, memory, sampled));
  if (on_turn_)
    on_turn_(seat, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

void PolicySeats::forget(std::optional<Seat> kept) {
  for (auto& [seat, held] : seats_) {
    if (seat != kept) std::ranges::fill(held.memory, 0.F);
  }
}

std::vector<SavedPolicySeat> PolicySeats::save(std::vector<std::string>& files) const {
  std::vector<SavedPolicySeat> saved;
  saved.reserve(seats_.size());
  for (const auto& [seat, held] : seats_) {
    const auto file = std::ranges::find(files, held.policy->file) - files.begin();
    if (file == std::ssize(files)) files.push_back(held.policy->file);
    saved.push_back({seat, static_cast<int>(file), held.memory});
  }
  return saved;
}

std::vector<SharedPolicy> decode_policies(std::vector<std::string> files) {
  std::vector<SharedPolicy> policies;
  policies.reserve(files.size());
  for (std::string& file : files) policies.push_back(decode_policy(std::move(file)));
  return policies;
}

}  // namespace holmgang
