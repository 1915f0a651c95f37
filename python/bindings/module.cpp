#include <system_error>

#include "bindings.hpp"
#include "holmgang/built_ins.hpp"
#include "holmgang/core/error.hpp"

namespace holmgang::python {
namespace {

void translate(const std::exception_ptr& thrown, void* input_error) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    std::string message = error.what();
    if (*error.details() != '\0') message.append("\n").append(error.details());
    PyErr_SetObject(static_cast<PyObject*>(input_error), to_python(Value(message)).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError,
                    nb::make_tuple(error.code().value(), to_python(Value(error.what()))).ptr());
  }
}

}  // namespace

const Registry& registry() {
  static const Registry known = built_ins();
  return known;
}

}  // namespace holmgang::python

NB_MODULE(_native, module) {
  using namespace holmgang::python;
  // Daemon threads and failed tests hold objects at exit, which is no leak worth a warning.
  nb::set_leak_warnings(false);

  PyObject* input_error = PyErr_NewExceptionWithDoc(
      "holmgang.InputError", "A name, setting, action or file is wrong.", PyExc_ValueError, nullptr);
  if (input_error == nullptr) throw nb::python_error();
  module.attr("InputError") = nb::handle(input_error);
  nb::register_exception_translator(translate, input_error);

  module.attr("VERSION") = HOLMGANG_VERSION;
  module.attr("MAX_SEED") = holmgang::max_seed;
  bind_maps(module);
  bind_matches(module);
  bind_replays(module);
  bind_batches(module);
}
