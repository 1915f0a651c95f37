#include "bindings.hpp"
#include "holmgang/core/files.hpp"
#include "world/import/import.hpp"

namespace holmgang::python {
namespace {

MapHandle generate_map(nb::handle name, Seed seed, nb::handle settings) {
  const MapGenerator& generator = registry().generator(read_as<std::string>(name));
  const auto parameters = read_as<Settings>(settings);
  return {without_gil([&] { return generator.generate(parameters, seed); })};
}

MapHandle map_from_heightmap(const nb::bytes& path, Seed seed, nb::handle settings) {
  const auto parameters = read_as<Settings>(settings);
  return {without_gil([&, file = view_of(path)] {
    return import_heightmap(load_heightmap(file, import_parameters(parameters).format), parameters, seed).map;
  })};
}

nb::object facts_of(const MapHandle& self) {
  const Terrain& terrain = self.map->terrain();
  return to_python(Value::Object{{"columns", terrain.columns},
                                 {"rows", terrain.rows},
                                 {"cell_size", terrain.cell_size},
                                 {"hash", hash_text(self.map->hash())}});
}

template <class Enum>
nb::tuple names_in() {
  return nb::tuple(to_python(ref_to(type_of<Enum>().names)));
}

}  // namespace

void bind_maps(nb::module_& module) {
  module.attr("WATERS") = names_in<Water>();
  module.attr("BIOMES") = names_in<Biome>();
  module.attr("BLANK_OBJECT") = to_python(ref_to(Object{}));

  nb::class_<MapHandle>(module, "Map")
      .def_static("generate", generate_map)
      .def_static("from_heightmap", map_from_heightmap)
      .def_static("load",
                  [](const nb::bytes& path) {
                    return MapHandle{without_gil([file = view_of(path)] { return load_map(file); })};
                  })
      .def_static("decode", [](const nb::bytes& bytes) { return MapHandle{decode_map(view_of(bytes))}; })
      .def("encode", [](const MapHandle& self) { return bytes_of(encode_map(*self.map)); })
      .def("save",
           [](const MapHandle& self, const nb::bytes& path) {
             check_writable_as(view_of(path), ".hmap");
             save_map(*self.map, view_of(path));
           })
      .def("facts", facts_of)
      .def("heights", [](const MapHandle& self) { return bytes_of(self.map->terrain().heights); })
      .def("water", [](const MapHandle& self) { return bytes_of(self.map->terrain().water); })
      .def("biomes", [](const MapHandle& self) { return bytes_of(self.map->terrain().biomes); })
      .def("objects", [](const MapHandle& self) { return to_python(ref_to(self.map->objects())); });
}

}  // namespace holmgang::python
