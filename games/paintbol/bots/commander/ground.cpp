#include <algorithm>

#include "bots/commander/commander.hpp"

// Where to stand, and which way to come.
namespace holmgang::paintbol::commander {
namespace {

/// The metres of a way that the enemy could see, were there no trees.
float exposed_length(const Turn& turn, const Route& route, Vec3 eyes) {
  constexpr float step = 5;
  float exposed = 0;
  Vec3 from = turn.here;
  for (const Vec3 to : route.points) {
    const int steps = 1 + static_cast<int>(ground_distance(from, to) / step);
    for (int index = 1; index <= steps; ++index) {
      const Vec3 point = from + (to - from) * (static_cast<float>(index) / static_cast<float>(steps));
      if (ground_distance(point, eyes) > turn.me.rules().sight_range) continue;
      const float ground = turn.me.ground_at(point).value_or(Ground{}).height;
      const Vec3 head = at_height(on_ground(point), ground + height_of(BodyPart::head, Stance::standing));
      if (turn.me.line(eyes, head).value_or(Line{}).clear)
        exposed += ground_distance(from, to) / static_cast<float>(steps);
    }
    from = to;
  }
  return exposed;
}

}  // namespace

Vec3 post_at(Turn& turn, const Site& site, bool stays) {
  Player& me = turn.me;
  std::optional<Vec3>& post = turn.life.post;
  if (post && site.contains(*post)) {
    // Where the ground keeps it from its post, the middle can always be reached.
    if (!me.moving() && turn.life.goal == post && !site.contains(turn.here)) post = site.position;
    return *post;
  }
  if (turn.distance(site.position) > 3 * site.radius) return site.position;
  // Each rank has a side of its own, so that one grenade does not take two.
  const float side = stays
                         ? 144.F * static_cast<float>(turn.rank())
                         : bearing(site.position, turn.here) + 40.F * static_cast<float>(turn.rank() % 3 - 1);
  const float rim = 0.9F * site.radius;
  const Vec3 wanted = ahead(site.position, side, rim);
  Vec3 chosen = wanted;
  if (turn.parameters.terrain && me.rules().concealed_beyond) {
    float least = 2 * site.radius;
    for (const SeenObject& object : me.seen_objects()) {
      const float way = ground_distance(object.position, wanted);
      if (way > least || ground_distance(object.position, site.position) > rim) continue;
      least = way;
      // The way there ends at the object's edge, on the side of the site's middle.
      chosen = ahead(object.position, bearing(object.position, site.position), 0.2F);
    }
  }
  post = chosen;
  return chosen;
}

std::optional<Vec3> flank_of(const Turn& turn, const Contact& enemy) {
  constexpr float throwing_distance = 30, tolerable_exposure = 6;
  const Vec3 eyes = raised(enemy.player.position, height_of(BodyPart::head, enemy.player.stance));
  const float towards_me = bearing(eyes, turn.here);
  for (const float turned : {0.F, 30.F, -30.F, 60.F, -60.F, 95.F, -95.F}) {
    const std::optional<Route> route = turn.me.path_to(ahead(eyes, towards_me + turned, throwing_distance));
    if (route && !route->points.empty() && exposed_length(turn, *route, eyes) < tolerable_exposure)
      return route->points.back();
  }
  return std::nullopt;
}

float time_to_site(Turn& turn, int site) {
  const std::vector<Site>& sites = turn.me.sites();
  const Vec3 goal = sites[site].position;
  if (!turn.parameters.terrain) return turn.time_to(goal);
  // A way from here winds about as much as that from the nearest site, which it asks for once.
  const Site& near =
      *std::ranges::min_element(sites, {}, [&](const Site& one) { return turn.distance(one.position); });
  if (near.id == site) return turn.time_to(goal);
  turn.memory.detours.resize(sites.size() * sites.size());
  float& detour = turn.memory.detours[std::min(near.id, site) * sites.size() + std::max(near.id, site)];
  if (detour < 1) {
    const Answer answer = turn.me.ask(PathQuery{on_ground(goal), on_ground(near.position)});
    const auto* route = std::get_if<Route>(&answer);
    detour = route != nullptr ? std::max(1.F, route->length / ground_distance(goal, near.position)) : 1;
  }
  return turn.time_to(goal) * detour;
}

Duty hold(Turn& turn, const char* name, int site, bool is_defended, bool stays) {
  return {.name = name,
          .place = post_at(turn, turn.me.sites()[site], stays),
          .shells = is_defended ? std::optional(site) : std::nullopt};
}

}  // namespace holmgang::paintbol::commander
