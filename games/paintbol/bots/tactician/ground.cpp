#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "bots/tactician/tactician.hpp"

namespace holmgang::paintbol::tactician {
namespace {

/// Few, since every copy of a match copies the maps.
constexpr float cells_across = 16;
constexpr int turns_between_fades = 4;
constexpr int objective_sites = 24;
constexpr float golden_angle = 137.5F;
/// Too far apart for one grenade, and near enough for quiet talk.
constexpr float squad_radius = 9;
constexpr float post_reach = 3;
constexpr float unwalkable_worth = -100;

float longer_side(const Player& me) { return std::max(me.map_size().x, me.map_size().y); }

float worth_of_ground(const Turn& turn, Vec3 spot) {
  if (const std::optional<Survey> survey = turn.parameters.survey ? turn.me.survey(spot) : std::nullopt)
    return 2 * (survey->view - survey->exposure) + survey->cover + 0.05F * survey->height;
  const std::optional<Ground> ground = turn.me.ground_at(spot);
  return ground && !ground->walkable ? unwalkable_worth : 0;
}

/// Of equals, the first.
template <class Option>
Option best_of(const std::vector<Option>& options, const auto& worth_of) {
  std::vector<float> worths(options.size());
  std::ranges::transform(options, worths.begin(), worth_of);
  return options[std::ranges::max_element(worths) - worths.begin()];
}

/// How much of it an enemy there would see, on the ground around it.
DrawGrid exposure_to(const Player& me, Vec3 enemy) {
  constexpr int across = 16;
  constexpr float cell = 2;
  DrawGrid grid{.corner = (glm::floor(on_ground(me.position()) / cell) - across / 2.F) * cell,
                .cell_size = cell,
                .columns = across,
                .colour = Ink::orange};
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column) {
      const Vec3 spot = at_height(grid.corner + (Vec2(column, row) + 0.5F) * cell, 0);
      const float exposure = me.survey(spot, {on_ground(enemy)}).value_or(Survey{}).exposure;
      grid.shades.push_back(static_cast<std::uint8_t>(std::rint(exposure * DrawGrid::darkest)));
    }
  }
  return grid;
}

}  // namespace

void update_maps(Turn& turn) {
  if (!turn.parameters.influence) return;
  const Player& me = turn.me;
  ai::InfluenceMap& threat = turn.memory.threat;
  ai::InfluenceMap& searched = turn.memory.searched;
  if (threat.rows() == 0) threat = searched = {me.map_size(), longer_side(me) / cells_across};
  if (turn.number() % turns_between_fades == 0) {
    threat.spread(0.3F);
    threat.scale(0.93F);
    searched.scale(0.97F);
  }

  const float cell = threat.cell_size();
  const Vec2 here = on_ground(me.position());
  searched.stamp(here, 2 * cell, 0.02F);
  // Trees and hills hide much of the sector, so looking only lessens the threat, and only nearby.
  const Vec2 forward = heading(me.facing());
  const float edge = cos_degrees(me.rules().field_of_view / 2);
  threat.for_each_near(here, 0.6F * me.rules().sight_range, [&](Vec2 point, float& value) {
    if (glm::dot(point - here, forward) >= edge * glm::distance(point, here)) value *= 0.85F;
  });
  for (const Sighting& enemy : turn.memory.knowledge.enemies) {
    if (me.time() - enemy.time <= turn_seconds)
      threat.stamp(on_ground(enemy.player.position), 1.5F * cell, 0.3F);
  }
  for (const Noise& noise : me.noises()) {
    if (noise.action == Activity::shoot)
      threat.stamp(here + heading(noise.direction) * (0.7F * noise_reach(noise.action)), 2 * cell, 0.3F);
  }
}

Vec3 choose_objective(const Turn& turn) {
  // All weigh the same sites and favour the middle, so players who have lost touch still tend to meet.
  const Vec3 middle = at_height(turn.me.map_size() / 2.F, 0);
  const float side = longer_side(turn.me);
  std::vector<Vec3> sites(objective_sites);
  for (int site = 0; site < objective_sites; ++site) {
    const auto number = static_cast<float>(site);
    sites[site] =
        kept_on_map(turn.me, ahead(middle, golden_angle * number, 0.3F * side * number / objective_sites));
  }
  return best_of(sites, [&](Vec3 site) {
    const Vec2 point = on_ground(site);
    return worth_of_ground(turn, site) + 0.5F * turn.memory.threat.at(point) -
           0.3F * turn.memory.searched.at(point) - 3 * ground_distance(site, middle) / side;
  });
}

Vec3 choose_post(const Turn& turn, Vec3 objective) {
  const Player& me = turn.me;
  const float side = 360.F * static_cast<float>(me.id()) / static_cast<float>(me.rules().size_of(me.team()));
  const Vec3 place = turn.leads() ? objective : ahead(objective, side, squad_radius);
  std::vector<Vec3> spots{kept_on_map(me, place)};
  for (const float direction : {0.F, 90.F, 180.F, 270.F})
    spots.push_back(kept_on_map(me, ahead(place, direction, post_reach)));
  return best_of(spots, [&](Vec3 spot) { return worth_of_ground(turn, spot); });
}

float choose_outlook(const Turn& turn) {
  // It sweeps all round, and stays a second turn where the threat is greater than on either side.
  const Player& me = turn.me;
  const float sweep = 0.9F * me.rules().field_of_view;
  const auto threat_at = [&](float off) {
    return turn.memory.threat.at(
        on_ground(ahead(me.position(), me.facing() + off, 0.7F * me.rules().sight_range)));
  };
  const bool stays = turn.number() % 2 == 0 && threat_at(0) > std::max(threat_at(sweep), threat_at(-sweep));
  return stays ? me.facing() : me.facing() + sweep;
}

void show_plans(const Turn& turn) {
  Player& me = turn.me;
  const Memory& memory = turn.memory;
  const Shown shown = turn.parameters.show;
  if (shown == Shown::threat) me.draw(grid_of(memory.threat, 0.5F, Ink::red));
  if (shown == Shown::searched) me.draw(grid_of(memory.searched, 0.5F, Ink::blue));
  if (shown != Shown::exposure) return;
  if (const Sighting* enemy = memory.knowledge.nearest_enemy(me))
    me.draw(exposure_to(me, enemy->player.position));
}

}  // namespace holmgang::paintbol::tactician
