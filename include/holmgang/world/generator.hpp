#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "holmgang/core/settings.hpp"
#include "holmgang/world/map.hpp"

namespace holmgang {

class Landscape;

/// A working value of a generator, such as moisture, for each terrain cell. It is no part of the map.
struct Layer {
  std::string name;
  std::vector<float> values;
};

struct Surface {
  Terrain terrain;
  std::vector<Layer> layers;
};

/// A struct whose fields are its parameters, and which shapes the ground. If that goes on without end, it
/// may also have `Landscape endless(Seed) const`; see fractal.hpp.
template <class T>
concept SurfaceGenerator = requires(const T generator, Seed seed) {
  { generator.generate(seed) } -> std::same_as<Surface>;
};

/// A struct whose fields are its parameters, and which puts objects on any terrain.
template <class T>
concept ObjectGenerator = requires(const T generator, const Terrain& terrain, Seed seed) {
  { generator.generate(terrain, seed) } -> std::same_as<std::vector<Object>>;
};

/// A map with what its generator worked from.
struct Draft {
  SharedMap map;
  std::vector<Layer> layers;
};

enum class Stage : std::uint8_t { surface, objects };
constexpr auto names_of(Stage /*unused*/) { return std::array{"surface", "objects"}; }

/// A surface generator and an object generator under one name.
class MapGenerator {
 public:
  template <SurfaceGenerator S, ObjectGenerator O>
  static MapGenerator of(std::string name, std::string summary) {
    struct Both {
      S surface;
      O objects;
      void fields(Fields& f) {
        surface.fields(f);
        objects.fields(f);
      }
    };
    MapGenerator generator(
        std::move(name), std::move(summary), type_of<Both>(), type_of<S>().fields.size(),
        [](const void* both, Seed seed) { return static_cast<const Both*>(both)->surface.generate(seed); },
        [](const void* both, const Terrain& terrain, Seed seed) {
          return static_cast<const Both*>(both)->objects.generate(terrain, seed);
        });
    if constexpr (requires { &S::endless; }) {
      generator.make_landscape_ = [](const void* both, Seed seed) {
        return static_cast<const Both*>(both)->surface.endless(seed);
      };
    }
    return generator;
  }

  const std::string& name() const { return name_; }
  const std::string& summary() const { return summary_; }
  const Type& parameters() const { return *parameters_; }

  /// Of a field of `parameters`, by its index.
  Stage stage_of(std::size_t parameter) const {
    return parameter < surface_parameters_ ? Stage::surface : Stage::objects;
  }

  // These throw InputError for a bad setting.
  SharedMap generate(const Settings& settings, Seed seed) const {
    return draft(settings, seed, Stage::objects).map;
  }
  Draft draft(const Settings& settings, Seed seed, Stage last) const;
  /// What `generate` cuts its map from. Also throws InputError unless the generator `is_endless`.
  Landscape endless(const Settings& settings, Seed seed) const;
  bool is_endless() const { return make_landscape_ != nullptr; }

 private:
  using MakeSurface = Surface (*)(const void*, Seed);
  using MakeObjects = std::vector<Object> (*)(const void*, const Terrain&, Seed);

  MapGenerator(std::string name, std::string summary, const Type& parameters, std::size_t surface_parameters,
               MakeSurface surface, MakeObjects objects);

  std::string name_, summary_;
  const Type* parameters_;
  std::size_t surface_parameters_;
  MakeSurface make_surface_;
  MakeObjects make_objects_;
  Landscape (*make_landscape_)(const void*, Seed) = nullptr;
};

}  // namespace holmgang
