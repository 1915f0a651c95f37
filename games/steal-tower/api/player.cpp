#include "holmgang/steal_tower/player.hpp"

#include <algorithm>
#include "holmgang/engine/places.hpp"

namespace holmgang::steal_tower {

int Rules::goal() const {
  int total = 0;
  for (const Storey& storey : tower) total += storey.logs * storey.layers;
  return total;
}

Talents Rules::talents(Class of, int builders) const {
  const auto speed_in = [&](const std::vector<float>& speeds) {
    return speeds.empty() ? builder_speed : speeds[std::min<std::size_t>(builders - 2, speeds.size() - 1)];
  };
  if (of == Class::thief) return {thief_speed.value_or(speed_in(thief_speeds)), 1, thief_load};
  if (of == Class::strongman)
    return {strongman_speed.value_or(speed_in(strongman_speeds)), strongman_load, 0};
  return {builder_speed, builder_load, builder_load};
}

Verdict Api::check(const Rules& /*rules*/, const Briefing& briefing, const Observation& /*observation*/,
                   std::span<const Action> earlier, const Action& action) {
  if (!earlier.empty()) return Verdict::refused("only one order at a time");
  if (const auto* move = std::get_if<MoveTo>(&action))
    return check_destination({move->x, move->z}, briefing.map_size);
  return Verdict::accepted();
}

int Player::loot_at(const SeenBuilder& rival) const {
  if (rival.seat == id() || rival.lock > 0) return 0;
  return std::clamp(talents().theft_load - load(), 0, rival.stock);
}

std::vector<Site> Player::open_warehouses() const {
  std::vector<Site> open;
  for (const SeenBuilder& rival : builders()) {
    if (loot_at(rival) > 0) open.push_back(rival.warehouse);
  }
  return open;
}

Route Player::path_to(Vec3 point, bool partial) const {
  return ask_checked<Route>(*this, "path_to", PathQuery{.to = on_ground(point), .partial = partial});
}

std::optional<Trip> Player::nearest(std::span<const Site> sites, bool partial) const {
  std::vector<std::pair<float, int>> by_straight_line;
  by_straight_line.reserve(sites.size());
  for (int i = 0; i < std::ssize(sites); ++i)
    by_straight_line.emplace_back(ground_distance(position(), sites[i].position), i);
  std::ranges::sort(by_straight_line);

  std::optional<Trip> best;
  for (const auto& [straight, index] : by_straight_line) {
    if (best && best->length <= straight) break;
    const Route route = path_to(sites[index].position, partial);
    if ((route.complete || partial) && (!best || route.length < best->length))
      best = Trip{sites[index], route.length};
  }
  return best;
}

}  // namespace holmgang::steal_tower
