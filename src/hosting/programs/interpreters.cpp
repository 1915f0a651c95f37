#include "hosting/programs/interpreters.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>

#include "holmgang/core/text.hpp"
#include "hosting/process/run_command.hpp"
#include "hosting/programs/python_sdk.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view probe_mark = "\nholmgang:";

/// Its argument is the SDK's folder, which it compiles for read-only sandboxes. Python does not notice when a
/// full disk or `ulimit -f` cuts a compiled file short, and then fails on it for good, so each is read back.
/// It imports little, since every command that has a Python agent waits for it.
constexpr const char* python_probe = R"(
import sys
sys.path[:] = filter(None, sys.path)
if sys.version_info < (3, 10):
    sys.exit("agents need Python 3.10 or later, and this is " + sys.version.split()[0])
import importlib.util, marshal, os, site
def is_compiled(source):
    compiled = importlib.util.cache_from_source(source)
    try:
        with open(compiled, "rb") as file:
            content = file.read()
        try:
            marshal.loads(content[16:])
        except (EOFError, TypeError, ValueError):
            return os.unlink(compiled)
        stamp = int(os.path.getmtime(source)) % 2**32
        return content[:12] == importlib.util.MAGIC_NUMBER + bytes(4) + stamp.to_bytes(4, "little")
    except OSError:
        return False
files = (os.path.join(folder, name) for folder, _, names in os.walk(sys.argv[1]) for name in names)
stale = [file for file in files if file.endswith(".py") and not is_compiled(file)]
if stale:
    import compileall
    for source in stale:
        compileall.compile_file(source, quiet=2)
        is_compiled(source)
origin = getattr(importlib.util.find_spec("holmgang"), "origin", None) or ""
installed = origin and os.path.exists(os.path.join(os.path.dirname(origin), "_host.py"))
sys.stdout.buffer.write(os.fsencode("\0".join([
    "\nholmgang:" + sys.executable,
    sys.prefix,
    sys.base_prefix,
    site.USER_SITE if site.USER_SITE in sys.path else "",
    "yes" if importlib.util.find_spec("onnxruntime") else "",
    origin if installed else "",
    ""])))
)";
constexpr const char* node_probe = R"('\nholmgang:' + process.execPath + '\0')";

/// What the command prints after the mark. Each answer ends in a NUL.
template <std::size_t Count>
std::array<std::string, Count> probe(const std::vector<std::string>& command, const MatchHooks& hooks) {
  const CommandResult result =
      run_command({command, as_environment(present_variables())}, 120, std::nullopt, hooks);
  const std::string output = result.output.text();
  if (const std::size_t mark = output.find(probe_mark); mark != std::string::npos && !result.failure) {
    const auto parts = split(std::string_view(output).substr(mark + probe_mark.size()), '\0');
    if (std::array<std::string, Count> answers; parts.size() > Count) {
      std::copy_n(parts.begin(), Count, answers.begin());
      return answers;
    }
  }
  throw InputError(fmt::format("{} {}: {}", command.front(),
                               result.failure.value_or("is not the interpreter expected"),
                               result.output.ending()));
}

}  // namespace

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

Interpreter find_python(const Registry& registry, const Hosting& hosting, const MatchHooks& hooks) {
  const fs::path sdk = unpacked_python_sdk(registry);
  std::vector<std::string> command{choose_python(hosting), "-B", "-c", python_probe, sdk};
  // As in the sandbox: without PYTHONPATH.
  if (hosting.sandbox) command.insert(command.begin() + 1, "-E");
  const auto [executable, own_prefix, base_prefix, user_site, onnx, package] = probe<6>(command, hooks);

  Interpreter python{executable};
  python.files = installed_with(python.executable);
  python.has_onnxruntime = !onnx.empty();
  if (hosting.sandbox && !user_site.empty()) {
    // It is BASE/lib/pythonX.Y/site-packages.
    python.variables["PYTHONUSERBASE"] = fs::path(user_site).parent_path().parent_path().parent_path();
    python.files.emplace_back(user_site);
  }
  if (rlimit size{}; getrlimit(RLIMIT_FSIZE, &size) == 0 && size.rlim_cur != RLIM_INFINITY)
    python.variables["PYTHONDONTWRITEBYTECODE"] = "1";
  bool installed = !package.empty() && !hosting.sandbox;
  for (const std::string& prefix : {own_prefix, base_prefix}) {
    for (const char* name : {"bin", "lib", "lib64", "pyvenv.cfg"})
      python.files.push_back(fs::path(prefix) / name);
    installed = installed || package.starts_with(prefix + "/lib");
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
      const fs::path executable = probe<1>({*found, "-p", node_probe}, hooks).front();
      return {executable, installed_with(executable)};
    }
  }
  throw InputError("a JavaScript agent needs node. On Debian: apt-get install nodejs");
}

Interpreter find_java_tool(const std::string& name) {
  const std::optional<fs::path> found = find_executable(name);
  if (!found) {
    throw InputError(fmt::format(
        "a Java agent needs {}, from a JDK. On Debian: apt-get install default-jdk-headless", name));
  }
  // It finds its libraries from where it really is. But a shim is a link to a program of another name.
  const fs::path real = real_path(*found), executable = real.filename() == name ? real : *found;
  return {executable, installed_with(executable)};
}

}  // namespace holmgang
