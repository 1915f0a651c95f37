#include "hosting/programs/interpreters.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include "holmgang/core/text.hpp"
#include "hosting/process/run_command.hpp"
#include "hosting/programs/python_sdk.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view probe_mark = "holmgang:";

/// Its argument is the SDK's folder, which it compiles for read-only sandboxes. Python does not notice when a
/// full disk or `ulimit -f` cuts a compiled file short, and then fails on it for good, so each is read back.
constexpr const char* python_probe = R"(
import sys
sys.path[:] = filter(None, sys.path)
if sys.version_info < (3, 10):
    sys.exit("agents need Python 3.10 or later, and this is " + sys.version.split()[0])
import compileall, contextlib, importlib.util, json, marshal, os, pathlib, site
compileall.compile_dir(sys.argv[1], quiet=2)
for compiled in pathlib.Path(sys.argv[1]).rglob(f"*.{sys.implementation.cache_tag}*.pyc"):
    with contextlib.suppress(OSError):
        try:
            marshal.loads(compiled.read_bytes()[16:])
        except (EOFError, TypeError, ValueError):
            compiled.unlink()
origin = getattr(importlib.util.find_spec("holmgang"), "origin", None) or ""
installed = origin and os.path.exists(os.path.join(os.path.dirname(origin), "_host.py"))
print("holmgang:" + json.dumps({
    "executable": sys.executable,
    "prefixes": [sys.prefix, sys.base_prefix],
    "user_site": site.USER_SITE if site.USER_SITE in sys.path else "",
    "numpy": importlib.util.find_spec("numpy") is not None,
    "package": origin if installed else ""}))
)";
constexpr const char* node_probe = "'holmgang:' + JSON.stringify({executable: process.execPath})";

Value probe(const std::vector<std::string>& command, const MatchHooks& hooks) {
  const CommandResult result =
      run_command({command, as_environment(present_variables())}, 120, std::nullopt, hooks);
  const std::string output = result.output.text();
  for (const std::string_view line : split(output, '\n')) {
    if (!result.failure && line.starts_with(probe_mark)) return parse_json(line.substr(probe_mark.size()));
  }
  throw InputError(fmt::format("{} {}: {}", command.front(),
                               result.failure.value_or("is not the interpreter expected"),
                               result.output.ending()));
}

fs::path choose_python(const Hosting& hosting) {
  for (const std::string& chosen : {hosting.python, variable("HOLMGANG_PYTHON")}) {
    if (chosen.empty()) continue;
    if (const auto found = find_executable(chosen)) return *found;
    throw InputError("there is no Python interpreter " + in_quotes(chosen));
  }
  for (const fs::path& prefix :
       {fs::path(variable("VIRTUAL_ENV")), own_executable().parent_path().parent_path()}) {
    if (prefix.empty() || !is_present(prefix / "pyvenv.cfg")) continue;
    if (const auto found = find_executable(prefix / "bin/python")) return *found;
  }
  for (const char* name : {"python3", "python"}) {
    if (const auto found = find_executable(name)) return *found;
  }
  throw InputError("a Python agent needs python3. On Debian: apt-get install python3");
}

}  // namespace

Interpreter find_python(const Registry& registry, const Hosting& hosting, const MatchHooks& hooks) {
  const fs::path sdk = unpacked_python_sdk(registry);
  std::vector<std::string> command{choose_python(hosting), "-B", "-c", python_probe, sdk};
  // As in the sandbox: without PYTHONPATH.
  if (hosting.sandbox) command.insert(command.begin() + 1, "-E");
  const Value found = probe(command, hooks);

  Interpreter python{found["executable"].text()};
  python.files = installed_with(python.executable);
  python.has_numpy = found["numpy"] == Value(true);
  if (const fs::path user_site = found["user_site"].text(); hosting.sandbox && !user_site.empty()) {
    // It is BASE/lib/pythonX.Y/site-packages.
    python.variables["PYTHONUSERBASE"] = user_site.parent_path().parent_path().parent_path();
    python.files.push_back(user_site);
  }
  if (rlimit size{}; getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur != RLIM_INFINITY)
    python.variables["PYTHONDONTWRITEBYTECODE"] = "1";
  const std::string& package = found["package"].text();
  bool installed = !package.empty() && !hosting.sandbox;
  for (const Value& prefix : found["prefixes"].list()) {
    for (const char* name : {"bin", "lib", "lib64", "pyvenv.cfg"})
      python.files.push_back(fs::path(prefix.text()) / name);
    installed = installed || package.starts_with(prefix.text() + "/lib");
  }
  if (!installed) {
    const std::string own = hosting.sandbox ? "" : variable("PYTHONPATH");
    python.variables["PYTHONPATH"] = own.empty() ? sdk.string() : own + ":" + sdk.string();
  }
  // An installed package takes its SDK from there too, since only this program knows its games.
  python.variables["HOLMGANG_AGENT_SDK"] = sdk / "holmgang";
  python.files.push_back(sdk);
  return python;
}

Interpreter find_node(const MatchHooks& hooks) {
  for (const char* name : {"node", "nodejs"}) {
    if (const auto found = find_executable(name)) {
      const fs::path executable = probe({*found, "-p", node_probe}, hooks)["executable"].text();
      return {executable, installed_with(executable)};
    }
  }
  throw InputError("a JavaScript agent needs node. On Debian: apt-get install nodejs");
}

}  // namespace holmgang
