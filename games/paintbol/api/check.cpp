#include <fmt/core.h>

#include <algorithm>

#include "api/items.hpp"
#include "holmgang/engine/places.hpp"
#include "holmgang/paintbol/player.hpp"

namespace holmgang::paintbol {
namespace {

template <class... Kinds>
bool is_one_of(const Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

std::string_view group_of(const Action& action) {
  if (is_one_of<MoveTo, Stop, Crouch, Stand>(action)) return "move or stance";
  if (is_one_of<Look, Aim, StopAiming>(action)) return "aim or look";
  return is_one_of<Communicate>(action) ? "message" : "attack";
}

Verdict unless(bool fault, const char* reason) {
  return fault ? Verdict::refused(reason) : Verdict::accepted();
}

/// Judges one action of a player who is playing.
struct Judge {
  const Rules& rules;
  const Briefing& briefing;
  const Observation& observation;
  std::span<const Action> earlier;

  template <class... Kinds>
  bool ordered() const {
    return std::ranges::any_of(earlier, is_one_of<Kinds...>);
  }

  Verdict operator()(const MoveTo& move) const {
    if (ordered<TakeCommand>())
      return Verdict::refused("a player who takes command must stand still in that turn");
    return check_destination({move.x, move.z}, briefing.map_size);
  }

  Verdict operator()(const Look& /*look*/) const {
    return moves() ? Verdict::refused("a moving player cannot look around; stop first") : not_shooting();
  }

  Verdict operator()(const StopAiming& /*stop*/) const { return not_shooting(); }

  Verdict operator()(const Aim& aim) const {
    const auto seen = std::ranges::find(observation.players, aim.target, &SeenPlayer::id);
    if (seen == observation.players.end()) return Verdict::refused("the target is not in sight");
    return unless(seen->team == briefing.team, "the target is an ally");
  }

  Verdict operator()(const Shoot& /*shoot*/) const {
    const bool aiming = ordered<Aim>() || (observation.me.aiming && !ordered<Look, StopAiming>());
    return aiming ? cooled_down() : Verdict::refused("aim before shooting");
  }

  Verdict operator()(const Melee& /*melee*/) const { return cooled_down(); }

  Verdict operator()(const ThrowGrenade& /*throw*/) const {
    return unless(observation.me.grenades == 0, "no grenades are left");
  }

  Verdict operator()(const Deny& /*deny*/) const {
    if (rules.mode != Mode::orders || !observation.me.captain)
      return Verdict::refused("only a captain in the mode orders may deny a site");
    return unless(!observation.me.can_deny, "the team has already denied a site in this round");
  }

  Verdict operator()(const TakeCommand& /*take*/) const {
    if (rules.mode != Mode::orders) return Verdict::refused("command passes only in the mode orders");
    if (moves()) return Verdict::refused("a moving player cannot take command; stop first");
    return unless(observation.me.captain, "the player is the captain already");
  }

  Verdict operator()(const Communicate& message) const {
    if (briefing.options.mute) return Verdict::refused("the seat is mute");
    for (const Item& item : message.information) {
      if (const int site = site_named_by(item); site >= std::ssize(briefing.sites))
        return Verdict::refused(fmt::format("there is no site {}", site));
      if (const auto* order = std::get_if<Order>(&item); order != nullptr && order->seat >= rules.seats())
        return Verdict::refused(fmt::format("there is no seat {}", order->seat.value_or(0)));
    }
    if (!rules.talk) return Verdict::refused("the rule talk is off");
    if (message.range > rules.talk_range)
      return Verdict::refused(fmt::format("the range may be at most {} m", rules.talk_range));
    if (std::ranges::any_of(message.symbols, [&](int symbol) { return symbol >= rules.vocabulary; })) {
      return Verdict::refused(
          fmt::format("symbols must be below the rule vocabulary, which is {}", rules.vocabulary));
    }
    return Verdict::accepted();
  }

  /// The rest are always possible.
  Verdict operator()(const auto& /*other*/) const { return Verdict::accepted(); }

  bool moves() const { return ordered<MoveTo>() || (observation.me.moving && !ordered<Stop>()); }
  Verdict not_shooting() const {
    return unless(ordered<Shoot>(), "a player who shoots must keep aiming in that turn");
  }
  Verdict cooled_down() const { return unless(observation.me.cooldown > 0, "the cooldown has not ended"); }
};

}  // namespace

Verdict Api::check(const Rules& rules, const Briefing& briefing, const Observation& observation,
                   std::span<const Action> earlier, const Action& action) {
  if (observation.me.status != Status::playing) {
    return Verdict::refused(fmt::format("the player is {}", name_of(observation.me.status)));
  }
  const std::string_view group = group_of(action);
  if (std::ranges::find(earlier, group, group_of) != earlier.end()) {
    return Verdict::refused(fmt::format("only one {} is allowed in a turn", group));
  }
  if (observation.me.carries_flag && group == "attack")
    return Verdict::refused("a flag's carrier cannot attack");
  return std::visit(Judge{rules, briefing, observation, earlier}, action);
}

}  // namespace holmgang::paintbol
