#include "core/binary.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/engine/registry.hpp"

// What a fork does to a match.
namespace holmgang {
namespace {

/// An old replay lacks the rules and options that came after it, and today's programs expect them all.
Value with_later_fields(const Type& type, const Value& stored) {
  const Instance whole(type);
  detail::restore(stored, whole.ref());
  return to_value(whole.ref());
}

/// A game's state lists all its fields, so its streams can be found without its help.
void reseed_streams(Ref value, Random& seeds) {
  const Type& type = *value.type;
  if (*type.identity == typeid(Random)) {
    *static_cast<Random*>(value.data) = Random(seeds.bits());
  } else if (type.kind == Kind::record) {
    for (const Field& field : type.fields) reseed_streams(value[field], seeds);
  } else if (type.kind == Kind::variant) {
    reseed_streams(value.alternative(), seeds);
  } else if (type.kind == Kind::list || type.kind == Kind::optional) {
    for (std::size_t index = 0; index < value.shape(); ++index) reseed_streams(value.element(index), seeds);
  }
}

}  // namespace

void Match::reseed(Seed seed) {
  Random seeds(derive_seed(seed, "game"));
  reseed_streams(simulation_->state(), seeds);
  for (Seat seat = 0; seat < layout().seats(); ++seat)
    slots_[seat].random = Random(derive_seed(seed, "seat", seat));
}

Match Match::with_seats(const Registry& registry, std::vector<SeatConfig> seats) const {
  MatchConfig config = *config_;
  config.seats = std::move(seats);
  const GameEntry& game = registry.game(config.game);
  config.rules = with_later_fields(*game.rules, config.rules);
  for (SeatConfig& seat : config.seats) seat.options = with_later_fields(*game.seat_options, seat.options);
  Match match(registry, std::move(config), map_);
  if (tick_ == 0) return match;
  unpack(pack(state()), match.simulation_->state());
  if (!match.simulation_->can_resume()) throw InputError("the match cannot go on with these seat options");
  match.tick_ = tick_;
  for (Seat seat = 0; seat < layout().seats(); ++seat)
    match.slots_[seat] = {.random = slots_[seat].random, .dormant = slots_[seat].dormant};
  return match;
}

void Match::withdraw(Seat seat) { simulation_->withdraw(checked(seat), 0); }

void Match::stand_still(Seat seat) {
  withdraw(seat);
  if (active(seat)) simulation_->stand_still(seat);
}

}  // namespace holmgang
