#pragma once

#include <filesystem>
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

std::filesystem::path own_executable();
/// PATH, and then the folder of this executable, so that `cmd:holmgang` works before it is installed.
std::string search_path();
/// As the shell finds it. The path is absolute, and links are not followed.
std::optional<std::filesystem::path> find_executable(const std::string& name);

/// The executable, and if it is in a `bin` folder, the libraries beside that.
Paths installed_with(const std::filesystem::path& executable);

/// Where CMake finds the C++ SDK that came with this executable, and what that refers to. Empty if none did.
Paths cpp_sdk();

}  // namespace holmgang
