#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

// What the machine offers a program: variables, other programs, and the files that come with them.
namespace holmgang {

using Variables = std::map<std::string, std::string>;
using Paths = std::vector<std::filesystem::path>;

/// Empty if it is not set.
std::string variable(const char* name);
/// This process's own.
Variables present_variables();
/// As `execve` takes them.
std::vector<std::string> as_environment(const Variables& variables);

/// Holmgang's folder within the one that an XDG variable names, or else within `below_home`.
std::filesystem::path user_folder(const char* xdg_variable, const char* below_home);

/// Absolute and normal, with no slash at the end. Links stay as they are, except before `..`.
std::filesystem::path whole_path(const std::filesystem::path& path);
/// The same, with links followed as far as they lead.
std::filesystem::path real_path(const std::filesystem::path& path);
/// By their names alone. A folder is within itself.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Where a snapshot whose `/` is `root` keeps the file. Without a root, that is the file itself.
std::filesystem::path below_root(const std::filesystem::path& root, const std::filesystem::path& original);

// These follow links, and are false if they cannot tell.
bool is_present(const std::filesystem::path& path);
bool is_file(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);

std::filesystem::path own_executable();
/// PATH, and then the folder of this executable, so that `cmd:holmgang` works before it is installed.
std::string search_path();
/// As the shell finds it, among those that are `usable`. The path is absolute, and links are not followed.
std::optional<std::filesystem::path> find_executable(
    const std::string& name, const std::function<bool(const std::filesystem::path&)>& usable = {});

/// The executable, and if it is in a `bin` folder, the libraries beside that, unless they are links
/// to somewhere else.
Paths installed_with(const std::filesystem::path& executable);

/// Where CMake finds the C++ SDK that came with the executable, and what that refers to. Empty if none did.
Paths cpp_sdk(const std::filesystem::path& executable = own_executable());

}  // namespace holmgang
