#include "world/navigation/links.hpp"

#include <algorithm>

namespace holmgang {
namespace {

/// A link must save this much, so that rounding alone never starts a jump.
constexpr float least_saving = 0.01F;

/// A way that ends at the start, or just after a link.
struct Arrival {
  Vec2 point{};
  Path way;
  std::optional<int> link;
};

Path continued(Path way, const Path& more) {
  way.waypoints.insert(way.waypoints.end(), more.waypoints.begin(), more.waypoints.end());
  way.length += more.length;
  way.complete = more.complete;
  return way;
}

}  // namespace

// A* over the links' ends. The straight line bounds every walk from below.
Path shortened_by_links(Path walk, Vec2 from, Vec2 to, std::span<const Link> links,
                        const std::function<Path(Vec2, Vec2)>& walk_between) {
  if (!walk.complete || walk.length - least_saving <= glm::distance(from, to)) return walk;
  Path best = std::move(walk);
  const auto could_win = [&](float length, Vec2 point) {
    return length + glm::distance(point, to) < best.length - least_saving;
  };
  std::vector<float> soonest(links.size(), HUGE_VALF);
  std::vector<Arrival> open{{.point = from}};
  while (!open.empty()) {
    const auto next = std::ranges::min_element(open, {}, [&](const Arrival& arrival) {
      return arrival.way.length + glm::distance(arrival.point, to);
    });
    const Arrival here = std::move(*next);
    open.erase(next);
    if (!could_win(here.way.length, here.point)) break;
    if (here.link) {
      const Path rest = walk_between(here.point, to);
      if (rest.complete && could_win(here.way.length + rest.length, to)) best = continued(here.way, rest);
    }
    for (int index = 0; index < std::ssize(links); ++index) {
      const Link& link = links[index];
      const float span = glm::distance(link.from, link.to);
      const auto helps = [&](float approach) {
        const float length = here.way.length + approach + span;
        return length < soonest[index] && could_win(length, link.to);
      };
      if (!helps(glm::distance(here.point, link.from))) continue;
      const Path approach = walk_between(here.point, link.from);
      if (!approach.complete || !helps(approach.length)) continue;
      open.push_back({link.to, continued(continued(here.way, approach), {{{link.to, index}}, span}), index});
      soonest[index] = open.back().way.length;
    }
  }
  return best;
}

}  // namespace holmgang
