#include "server/endless/chunk_messages.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <glm/common.hpp>
#include <set>

#include "server/stream/encodings.hpp"
#include "world/colours.hpp"
#include "world/fractal/bands.hpp"

namespace holmgang::server {
namespace {

/// From the middle of a chunk, this reaches three chunks each way and meets every level of detail.
constexpr double studio_reach = 740;
constexpr int studio_chunks_across = 7;

template <class T>
std::string base64_of_items(const std::vector<T>& items) {
  return base64(std::string_view(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)));
}

char byte_of_share(float share) {
  return static_cast<char>(static_cast<int>(255 * std::clamp(share, 0.F, 1.F)));
}

void append_colour(std::string& bytes, Vec3 colour) {
  for (const float channel : {colour.r, colour.g, colour.b}) bytes += byte_of_share(channel / 255);
}

/// The bands of dry land, each fading into the next.
Vec3 land_colour(float rise) {
  constexpr float fade = 0.025F;
  constexpr std::size_t sand = 2;
  Vec3 colour = rgb(ground_colour(height_bands[sand].biome));
  for (std::size_t band = sand; band + 1 < height_bands.size() && rise > height_bands[band].top - fade;
       ++band) {
    const float share = std::min(1.F, (rise - height_bands[band].top + fade) / (2 * fade));
    colour = glm::mix(colour, rgb(ground_colour(height_bands[band + 1].biome)), share);
  }
  return colour;
}

Vec3 water_colour(float rise) {
  const float depth = std::max(0.F, rise / height_bands.front().top);
  return glm::mix(rgb(shallows_colour), rgb(ground_colour(Biome::ocean)), depth / (depth + 0.6F));
}

Value message_of_levels(ChunkDetail chunk, const std::vector<float>& levels, const Contours& contours) {
  std::vector<float> heights;
  heights.reserve(levels.size());
  std::string colours;
  std::string water;
  for (const float level : levels) {
    const float rise = contours.rise(level);
    heights.push_back(contours.height_of(level));
    append_colour(colours, land_colour(rise));
    append_colour(water, water_colour(rise));
    water += byte_of_share(0.5F - 16 * rise);
  }
  return Value::Object{{"type", "chunk"},       {"x", chunk.place.x},         {"z", chunk.place.z},
                       {"step", chunk.step},    {"heights", base64(heights)}, {"colours", base64(colours)},
                       {"water", base64(water)}};
}

Value heightmap_of(const std::vector<float>& levels, int side) {
  std::string greys;
  for (const float level : levels) greys += byte_of_share(level);
  return Value::Object{{"side", side}, {"greys", base64(greys)}};
}

Value bounded_chunk(const Landscape& landscape, const Value& request) {
  const auto step =
      static_cast<int>(whole_number_in(request, "step", detail_steps.front(), detail_steps.back()));
  if (std::ranges::count(detail_steps, step) == 0)
    throw InputError(fmt::format("step must be one of {}", fmt::join(detail_steps, ", ")));
  const std::vector<float> all = landscape.bounded_levels(chunk_side);
  std::vector<float> kept;
  for (const auto& [x, z] : ChunkGrid::of(step).vertices) kept.push_back(all[z * (chunk_side + 1) + x]);
  return Value::Object{{"grids", Value::List{grid_message(step)}},
                       {"chunks", Value::List{message_of_levels({{}, step}, kept, landscape.contours())}},
                       {"heightmap", heightmap_of(all, chunk_side + 1)}};
}

Value chunks_around(const Landscape& landscape, ChunkPlace middle) {
  const auto centre = [](std::int64_t chunk) { return (static_cast<double>(chunk) + 0.5) * chunk_side; };
  Value::List grids;
  Value::List chunks;
  std::set<int> steps;
  for (const ChunkDetail& chunk : chunks_in_reach(centre(middle.x), centre(middle.z), studio_reach)) {
    if (steps.insert(chunk.step).second) grids.push_back(grid_message(chunk.step));
    chunks.push_back(chunk_message(landscape, chunk));
  }
  constexpr int step = 8;
  constexpr int side = studio_chunks_across * chunk_side / step + 1;
  const auto corner = [](std::int64_t chunk) { return (chunk - studio_chunks_across / 2) * chunk_side; };
  const std::vector<float> levels = landscape.levels({corner(middle.x), corner(middle.z), side, side, step});
  return Value::Object{
      {"grids", std::move(grids)}, {"chunks", std::move(chunks)}, {"heightmap", heightmap_of(levels, side)}};
}

}  // namespace

Value grid_message(int step) {
  const ChunkGrid& grid = ChunkGrid::of(step);
  return Value::Object{{"type", "grid"},
                       {"step", step},
                       {"vertices", base64_of_items(grid.vertices)},
                       {"triangles", base64_of_items(grid.triangles)}};
}

Value chunk_message(const Landscape& landscape, ChunkDetail chunk) {
  return message_of_levels(chunk, chunk_levels(landscape, chunk.place, chunk.step), landscape.contours());
}

Value studio_chunks(const Registry& registry, const Value& request) {
  const Landscape landscape = landscape_in(registry, request);
  if (request.find("step") != nullptr) return bounded_chunk(landscape, request);
  const auto [x, z] = place_in(request);
  return chunks_around(landscape, ChunkPlace::around(static_cast<double>(x), static_cast<double>(z)));
}

}  // namespace holmgang::server
