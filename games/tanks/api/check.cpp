#include <fmt/core.h>

#include <algorithm>

#include "holmgang/engine/places.hpp"
#include "holmgang/tanks/player.hpp"

namespace holmgang::tanks {
namespace {

std::string_view order_group(const Action& action) {
  if (std::holds_alternative<Fire>(action)) return "fire";
  if (std::holds_alternative<Trigger>(action)) return "trigger";
  return std::holds_alternative<Launch>(action) ? "launch" : "drive, head or move_to";
}

Verdict check_launch(const Observation& observation, const SeenTank& self, const Launch& launch) {
  if (self.missiles == 0) return Verdict::refused("the tank has no missiles");
  if (std::ranges::count(observation.missiles, self.seat, &SeenMissile::seat) != 0)
    return Verdict::refused("its last missile is still in flight");
  const auto is_target = [&](const SeenTank& tank) {
    return tank.alive && tank.team != self.team && launch.target.value_or(tank.seat) == tank.seat;
  };
  if (std::ranges::any_of(observation.tanks, is_target)) return Verdict::accepted();
  return Verdict::refused(launch.target ? "the target is no living foe" : "no foe is alive");
}

}  // namespace

Verdict Api::check(const Rules& /*rules*/, const Briefing& briefing, const Observation& observation,
                   std::span<const Action> earlier, const Action& action) {
  const SeenTank& self = observation.tanks.at(briefing.seat);
  if (!self.alive) return Verdict::refused("this seat has no tank");
  const std::string_view group = order_group(action);
  if (std::ranges::find(earlier, group, order_group) != earlier.end())
    return Verdict::refused(fmt::format("only one {} is allowed in a turn", group));

  if (const auto* launch = std::get_if<Launch>(&action)) return check_launch(observation, self, *launch);
  if (std::holds_alternative<Fire>(action) && observation.reload > 0)
    return Verdict::refused("the gun is not loaded");
  if (const auto* move = std::get_if<MoveTo>(&action))
    return check_destination({move->x, move->z}, briefing.map_size);
  return Verdict::accepted();
}

}  // namespace holmgang::tanks
