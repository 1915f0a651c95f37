#include "bindings.hpp"
#include "engine/replay/export.hpp"

namespace holmgang::python {
namespace {

void visit_records(const Replay& replay, const nb::callable& wanted, const nb::callable& visit) {
  for_each_record(replay, [&](const Value& record) {
    if (nb::cast<bool>(wanted(to_python(record["type"])))) visit(to_python(record));
  });
}

}  // namespace

void bind_replays(nb::module_& module) {
  nb::class_<Replay>(module, "Replay")
      .def_static("load",
                  [](const nb::bytes& path) {
                    return without_gil([file = view_of(path)] { return Replay::load(file); });
                  })
      .def("config", [](const Replay& replay) { return to_python(ref_to(replay.config())); })
      .def("result", [](const Replay& replay) { return to_python(ref_to(replay.result())); })
      .def("origin", [](const Replay& replay) { return to_python(ref_to(replay.origin())); })
      .def("map", [](const Replay& replay) { return MapHandle{replay.map()}; })
      .def("visit_records", visit_records);
}

}  // namespace holmgang::python
