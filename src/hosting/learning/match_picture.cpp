#include "hosting/learning/match_picture.hpp"

#include <array>

#include "holmgang/world/grid.hpp"
#include "world/colours.hpp"

namespace holmgang {
namespace {

/// By team, as in the browser.
constexpr std::array<Colour, 6> marker_colours{0x3585f7, 0xf2493d, 0x1fae66, 0xe0ac0c, 0xa566f2, 0xf5821f};
constexpr Colour marker_white = 0xffffff, marker_dark = 0x1c2530;

class MarkedMap {
 public:
  explicit MarkedMap(const Map& map) : grid_(square_over(map)) {
    picture_ = *map.prepared<MapPixels>("match picture", [&] {
      const MapPixels whole = map_pixels(map, grid_.cell_size);
      MapPixels square{grid_.columns, grid_.rows, std::vector(grid_.count(), MapPixels::Pixel(0))};
      for (int row = 0; row < std::min(whole.rows, square.rows); ++row) {
        std::copy_n(&whole.pixels[row * whole.columns], std::min(whole.columns, square.columns),
                    &square.pixels[row * square.columns]);
      }
      return std::make_shared<const MapPixels>(std::move(square));
    });
  }

  /// Each member of `record` that is a list of things with a position.
  void dot_lists(const Value& record, Colour colour) {
    for (const auto& [key, member] : record.object()) {
      if (key == "players" || member.get<Value::List>() == nullptr) continue;
      for (const Value& thing : member.list()) {
        if (const std::optional<Vec2> at = position_in(thing)) stroke(*at, {}, 2, colour);
      }
    }
  }

  void mark_player(const Value& player, Colour colour) {
    const std::optional<Vec2> at = position_in(player);
    if (!at) return;
    if (const Value* facing = player.find("facing"))
      stroke(*at, heading(static_cast<float>(facing->number())) * 10.F, 1.2F, marker_white);
    stroke(*at, {}, 5.5F, marker_white);
    stroke(*at, {}, 4.2F, colour);
  }

  MapPixels finished() && { return std::move(picture_); }

 private:
  static Grid square_over(const Map& map) {
    const Vec2 size = map.terrain().size();
    return {{}, std::max(size.x, size.y) / match_picture_side, match_picture_side, match_picture_side};
  }

  static std::optional<Vec2> position_in(const Value& thing) {
    const Value* position = thing.get<Value::Object>() != nullptr ? thing.find("position") : nullptr;
    if (position == nullptr || position->get<Value::Object>() == nullptr) return std::nullopt;
    return Vec2((*position)["x"].number(), (*position)["z"].number());
  }

  /// `reach` and `radius` are in pixels.
  void stroke(Vec2 from, Vec2 reach, float radius, Colour colour) {
    const Footprint shape{from, from + reach * grid_.cell_size, radius * grid_.cell_size};
    grid_.for_cells_under(shape, 0,
                          [&](int index) { picture_.pixels[index] = MapPixels::Pixel(rgb(colour)); });
  }

  Grid grid_;
  MapPixels picture_;
};

}  // namespace

MapPixels match_picture(Match& match) {
  MarkedMap picture(*match.map());
  const Value frame = to_value(match.frame());
  picture.dot_lists(match.scenery(), marker_dark);
  picture.dot_lists(frame, marker_white);
  if (const Value* players = frame.find("players")) {
    for (const Value& player : players->list()) {
      const auto seat = static_cast<Seat>(player["seat"].number());
      if (match.active(seat) || match.over())
        picture.mark_player(player,
                            marker_colours.at(match.layout().team_of_seat[seat] % marker_colours.size()));
    }
  }
  return std::move(picture).finished();
}

}  // namespace holmgang
