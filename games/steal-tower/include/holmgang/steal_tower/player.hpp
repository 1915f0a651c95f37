#pragma once

#include <span>
#include <vector>

#include "holmgang/steal_tower/actions.hpp"
#include "holmgang/steal_tower/queries.hpp"

namespace holmgang::steal_tower {

struct Api {
  static constexpr const char* name = "steal-tower";
  using Rules = steal_tower::Rules;
  using Briefing = steal_tower::Briefing;
  using Observation = steal_tower::Observation;
  using Action = steal_tower::Action;
  using Query = steal_tower::Query;
  using Answer = steal_tower::Answer;

  static Verdict check(const Rules& rules, const Briefing& briefing, const Observation& observation,
                       std::span<const Action> earlier, const Action& action);
};

struct Trip {
  Site site;
  float length = 0;
};

/// One builder, as its agent sees and commands it. References are valid for this turn only.
///
///   void act(Player& me) {
///     const auto log = me.nearest(me.logs());
///     me.move_to(log && !me.full() ? log->site : me.home());
///   }
class Player : public BasicPlayer<Api> {
 public:
  using BasicPlayer::BasicPlayer;

  // What I know.

  Seat id() const { return briefing().seat; }
  Vec2 map_size() const { return briefing().map_size; }
  float time() const { return observation().time; }
  const SeenBuilder& self() const { return builders()[id()]; }
  Talents talents() const { return briefing().talents[id()]; }
  Vec3 position() const { return self().position; }
  float facing() const { return self().facing; }
  const Site& home() const { return self().warehouse; }
  int load() const { return self().load; }
  /// Whether it can pick up no more from the field.
  bool full() const { return load() >= talents().field_load; }
  /// The logs that its warehouse still lacks.
  int needed() const { return briefing().goal - self().stock; }
  bool moving() const { return observation().destination.has_value(); }
  bool won() const { return observation().winner == id(); }
  float distance_to(Vec3 point) const { return ground_distance(position(), point); }
  float bearing_to(Vec3 point) const { return bearing(position(), point); }

  // What I see.

  const std::vector<SeenBuilder>& builders() const { return observation().builders; }
  const std::vector<Site>& logs() const { return observation().logs; }
  const std::vector<Site>& boosters() const { return observation().boosters; }
  /// The logs that it would get from that builder's warehouse now.
  int loot_at(const SeenBuilder& rival) const;
  /// The warehouses with loot for it.
  std::vector<Site> open_warehouses() const;

  // What I can ask. Paths use trampolines where that is shorter.

  /// For `partial`, see PathQuery.
  Route path_to(Vec3 point, bool partial = false) const;
  /// By path length, among those that a path reaches. With `partial`, any path counts as far as it goes.
  std::optional<Trip> nearest(std::span<const Site> sites, bool partial = false) const;
  /// From a table, so it costs next to nothing.
  float distance(const Site& from, const Site& to) const {
    return briefing().distances.at(from.id).at(to.id);
  }

  // What I can do.

  Verdict move_to(Vec3 point) { return order(MoveTo{point.x, point.z}); }
  Verdict move_to(const Site& site) { return move_to(site.position); }
  Verdict stop() { return order(Stop{}); }
};

}  // namespace holmgang::steal_tower
