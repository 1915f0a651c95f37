#include "hosting/programs/environment.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "holmgang/core/text.hpp"

namespace holmgang {

namespace fs = std::filesystem;

namespace {

fs::file_status status_of(const fs::path& path) {
  std::error_code unreadable;
  return fs::status(path, unreadable);
}

}  // namespace

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Variables present_variables() {
  Variables variables;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos)
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

std::vector<std::string> as_environment(const Variables& variables) {
  std::vector<std::string> entries;
  entries.reserve(variables.size());
  for (const auto& [name, value] : variables) entries.emplace_back(name).append("=").append(value);
  return entries;
}

fs::path user_folder(const char* xdg_variable, const char* below_home) {
  const fs::path named = variable(xdg_variable);
  return (named.is_absolute() ? named : fs::path(variable("HOME")) / below_home) / "holmgang";
}

fs::path whole_path(const fs::path& path) {
  fs::path whole;
  for (const fs::path& part : fs::current_path() / path) {
    std::error_code unreadable;
    if (part == "..") {
      whole =
          (fs::is_symlink(whole, unreadable) ? fs::weakly_canonical(whole, unreadable) : whole).parent_path();
    } else if (!part.empty() && part != ".") {
      whole /= part;
    }
  }
  return whole;
}

fs::path real_path(const fs::path& path) {
  std::error_code unreadable;
  const fs::path real = fs::weakly_canonical(fs::current_path() / path, unreadable);
  return whole_path(unreadable ? path : real);
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

fs::path below_root(const fs::path& root, const fs::path& original) {
  return root.empty() ? original : root / original.relative_path();
}

bool is_present(const fs::path& path) { return fs::exists(status_of(path)); }
bool is_file(const fs::path& path) { return fs::is_regular_file(status_of(path)); }
bool is_folder(const fs::path& path) { return fs::is_directory(status_of(path)); }

fs::path own_executable() { return fs::read_symlink("/proc/self/exe"); }

std::string search_path() {
  const std::string path = variable("PATH");
  return (path.empty() ? "/usr/local/bin:/usr/bin:/bin" : path) + ":" +
         own_executable().parent_path().string();
}

std::optional<fs::path> find_executable(const std::string& name,
                                        const std::function<bool(const fs::path&)>& usable) {
  const auto runs = [](const fs::path& path) { return access(path.c_str(), X_OK) == 0 && is_file(path); };
  const std::string folders = name.find('/') == std::string::npos ? search_path() : ".";
  for (const std::string_view folder : split(folders, ':')) {
    if (const fs::path path = fs::path(folder) / name; runs(path) && (!usable || usable(path)))
      return fs::absolute(path).lexically_normal();
  }
  return std::nullopt;
}

Paths installed_with(const fs::path& executable) {
  Paths paths;
  std::error_code unreadable;
  for (const fs::path& file : {executable, fs::canonical(executable, unreadable)}) {
    if (file.empty()) continue;
    paths.push_back(file);
    if (file.parent_path().filename() != "bin") continue;
    const fs::path prefix = file.parent_path().parent_path();
    for (const char* name : {"lib", "lib64", "pyvenv.cfg"}) {
      if (is_within(real_path(prefix / name), real_path(prefix))) paths.push_back(prefix / name);
    }
    // Go and Java keep a whole toolchain in a folder of its own.
    for (const char* mark : {"pkg/tool", "lib/jrt-fs.jar"}) {
      if (is_present(prefix / mark)) paths.push_back(prefix);
    }
  }
  return paths;
}

Paths cpp_sdk(const fs::path& executable) {
  const fs::path folder = executable.parent_path();
  std::error_code unreadable;
  if (is_present(folder / "holmgang-config.cmake")) {
    // A build folder has links to the sources' headers.
    Paths paths{folder};
    for (const fs::path& link : fs::directory_iterator(folder / "sdk", unreadable))
      paths.push_back(fs::weakly_canonical(link, unreadable));
    return paths;
  }
  const fs::path prefix = folder.parent_path();
  const fs::path package = prefix / HOLMGANG_LIBRARY_FOLDER / "cmake/holmgang";
  if (is_present(package)) return {package, prefix / HOLMGANG_LIBRARY_FOLDER, prefix / "include"};
  return {};
}

}  // namespace holmgang
