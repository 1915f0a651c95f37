#include "hosting/tasks.hpp"

#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "hosting/task_maps.hpp"

namespace holmgang::python {

void bind_tasks(nb::module_& module) {
  module.attr("TASK_POOLS") =
      to_python(Value::Object{{"train", size_of(TaskPool::train)}, {"test", size_of(TaskPool::test)}});
  module.def("task_names", [] { return task_names(registry()); });
  module.def("task", [](const std::string& name) {
    const Task task = find_task(registry(), name);
    return to_python(ref_to(task));
  });
}

}  // namespace holmgang::python
