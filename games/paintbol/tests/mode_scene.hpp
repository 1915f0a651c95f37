#pragma once

#include "scene.hpp"

namespace holmgang::paintbol::test {

/// A team mode with its presets, three a side. Shots never miss, and a grenade hits only whom it lies under.
Rules rules_of(Mode mode);

/// Flat ground, 160 m square, with a low wall at (80, 80).
SharedMap plain();

/// A scene in which everyone starts in its base.
class ModeScene : public Scene {
 public:
  explicit ModeScene(const Rules& rules, SharedMap map = plain(), Seed seed = 1);

  const Rules& rules() const { return setup().rules; }
  const Site& site(int id) const { return setup().world->places.sites.at(id); }
  const Site& base(Team team) const { return setup().world->places.bases.at(static_cast<int>(team)); }
  const SiteState& banner(int id) const { return state().sites.at(id); }
  double team_score(Team team) const;

  /// Within 5 m of the middle, on a spot of the seat's own.
  void enter(Seat seat, const Site& site);
  /// So far from a point, on the side of the map's middle, and facing it.
  void watch(Seat seat, Vec3 point, float distance);
  /// By an enemy's grenade. It takes one tick.
  void knock_out(Seat seat);
  /// Runs to the first tick of the next round.
  void finish_round();
  /// What the seat might take the state to be.
  State sample(Seat seat, Seed seed) const;
  /// Whether the seat would observe in `other` just what it does here.
  bool looks_the_same(Seat seat, const State& other) const;
};

}  // namespace holmgang::paintbol::test
