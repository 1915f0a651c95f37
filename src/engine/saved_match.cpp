#include "engine/saved_match.hpp"

#include "core/binary.hpp"
#include "core/ranges.hpp"
#include "holmgang/core/container.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/engine/match.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {
namespace {

constexpr Format save_format{"saved match", 1, limits::unpacked_bytes};

struct SavedMatch {
  MatchConfig config;
  std::string map;  ///< Empty if it is kept elsewhere.
  std::optional<std::uint64_t> map_hash;
  int tick = 0;
  std::vector<detail::AgentSlot> slots;
  // These are packed with their own schemas.
  std::string state, pending_orders;
  std::vector<std::string> memories;

  void fields(Fields& f) {
    f("config", config);
    f("map", map);
    f("map_hash", map_hash);
    f("tick", tick).range(0, 2e9);
    f("slots", slots);
    f("state", state);
    f("pending_orders", pending_orders);
    f("memories", memories);
  }
};

Ref memory_of(detail::AnyAgent& agent, const SeatConfig& seat) {
  const std::optional<Ref> memory = agent.memory();
  if (!memory)
    throw std::logic_error("agent '" + seat.agent +
                           "' cannot be saved: keep all its data in a `memory` member with a field list");
  return *memory;
}

void check_ranges(ConstRef saved) {
  if (const auto fault = find_out_of_range(saved)) throw InputError(*fault);
}

void unpack_within_ranges(std::string_view bytes, Ref target) {
  unpack(bytes, target);
  check_ranges(target);
}

bool has_known_winner(const std::optional<Ending>& ending, const Layout& layout) {
  return !ending || !ending->winner || (*ending->winner >= 0 && *ending->winner < std::ssize(layout.teams));
}

}  // namespace

std::string without_agents_and_orders(std::string_view save) {
  SavedMatch saved;
  unseal(save_format, save, ref_to(saved));
  for (SeatConfig& seat : saved.config.seats) seat.agent.clear();
  for (std::string& memory : saved.memories) memory.clear();
  const Value no_orders = Value::List(saved.config.seats.size(), Value::List{});
  saved.pending_orders = pack(ref_to(no_orders));
  return seal(save_format, ref_to(saved));
}

std::string Match::save() const { return save_with(encode_map(*map_)); }
std::string Match::save_without_map() const { return save_with(""); }

std::string Match::save_with(std::string encoded_map) const {
  SavedMatch saved{.config = *config_,
                   .map = std::move(encoded_map),
                   .map_hash = map_->hash(),
                   .tick = tick_,
                   .slots = slots_,
                   .state = pack(simulation_->state()),
                   .pending_orders = pack(simulation_->pending_orders())};
  for (Seat seat = 0; seat < layout().seats(); ++seat) {
    saved.memories.push_back(agents_[seat] ? pack(memory_of(*agents_[seat], config_->seats[seat])) : "");
  }
  return seal(save_format, ref_to(saved));
}

Match Match::load(const Registry& registry, std::string_view bytes, SharedMap map) {
  SavedMatch saved;
  unseal(save_format, bytes, ref_to(saved));
  saved.config.rules_version = registry.game(saved.config.game).rules_version;
  if (map && saved.map_hash != map->hash()) throw InputError("the saved match was played on another map");
  if (!map && saved.map.empty()) throw InputError("the match was saved without its map");
  Match match(registry, saved.config, map ? std::move(map) : decode_map(saved.map));
  Value orders;
  with_place("the saved match is corrupt", [&] {
    check_ranges(ref_to(saved));
    unpack_within_ranges(saved.state, match.simulation_->state());
    unpack(saved.pending_orders, ref_to(orders));
    const std::size_t seats = match.agents_.size();
    if (saved.slots.size() != seats || saved.memories.size() != seats || orders.list().size() != seats ||
        !match.simulation_->can_resume() || !has_known_winner(match.ending(), match.layout())) {
      throw InputError("its parts disagree");
    }
    match.tick_ = saved.tick;
    match.slots_ = std::move(saved.slots);
    for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
      if (const auto& agent = match.agents_[seat]) {
        const std::optional<Ref> memory = agent->memory();
        if (!memory) throw InputError("it has an agent that cannot be saved");
        unpack_within_ranges(saved.memories[seat], *memory);
      }
      // A game trusts its orders, so these are judged again. The present rules may refuse some.
      for (const Value& order : orders.list()[seat].list()) match.judge(seat, order);
    }
  });
  return match;
}

}  // namespace holmgang
