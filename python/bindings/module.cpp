#include <set>
#include <system_error>

#include "bindings.hpp"
#include "holmgang/built_ins.hpp"
#include "holmgang/core/error.hpp"
#include "hosting/plug_ins.hpp"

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

Registry& known_games() {
  static Registry known = built_ins();
  return known;
}

/// Those that pip has installed in this environment, for the user, or in the Python that it is made from.
void add_games_of_environment() {
  const nb::module_ site = nb::module_::import_("site");
  nb::list prefixes(site.attr("PREFIXES"));
  prefixes.insert(0, nb::module_::import_("sysconfig").attr("get_path")("data"));
  if (nb::bool_(site.attr("ENABLE_USER_SITE"))) prefixes.append(site.attr("getuserbase")());
  std::set<std::string> seen;
  for (const nb::handle prefix : prefixes) {
    const std::string path = from_python(prefix).text();
    if (!seen.insert(path).second) continue;
    for (const std::string& warning : add_installed_games(known_games(), path))
      nb::module_::import_("warnings").attr("warn")(to_python(Value(warning)));
  }
}

}  // namespace

const Registry& registry() { return known_games(); }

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
  add_games_of_environment();
  module.def("game_titles", [] {
    holmgang::Value::Object titles;
    for (const holmgang::GameEntry& game : registry().games()) titles.push_back({game.name, game.title});
    return to_python(titles);
  });
  bind_maps(module);
  bind_matches(module);
  bind_replays(module);
  bind_batches(module);
  bind_tasks(module);
}
