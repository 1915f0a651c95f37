#include <fcntl.h>
#include <fmt/ranges.h>
#include <sys/file.h>

#include <set>

#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/process/descriptor.hpp"
#include "hosting/process/run_command.hpp"
#include "hosting/programs/interpreters.hpp"
#include "league/kits/kit.hpp"

namespace holmgang::league {
namespace {

constexpr const char* requirements_name = "requirements.txt";
constexpr std::size_t most_requirements_bytes = std::size_t{1} << 20U;

std::filesystem::path venv_of(const std::filesystem::path& league_folder) {
  return whole_path(league_folder) / "cache/venv";
}

void run_installer(const std::vector<std::string>& command, const std::filesystem::path& folder,
                   const std::string& complaint, const MatchHooks& hooks) {
  constexpr double most_seconds = 3600;
  Variables variables = present_variables();
  variables.erase("PYTHONPATH");  // pip would leave out what it finds there, and agents do not see that.
  const CommandResult result =
      run_command({command, as_environment(variables), folder}, most_seconds, std::nullopt, hooks);
  if (result.failure) throw InputError(complaint, result.output.ending());
}

/// "NAME VERSION" for each, without the installer's own.
std::set<std::string> packages_in(const std::filesystem::path& venv) {
  namespace fs = std::filesystem;
  std::set<std::string> packages;
  std::error_code missing;
  for (const fs::path& version : fs::directory_iterator(venv / "lib", missing)) {
    for (const fs::path& entry : fs::directory_iterator(version / "site-packages", missing)) {
      const std::string stem = entry.stem();
      const std::vector<std::string_view> parts = split(stem, '-');
      if (entry.extension() == ".dist-info" && !is_one_of(parts.front(), {"pip", "setuptools"}))
        packages.insert(fmt::format("{}", fmt::join(parts, " ")));
    }
  }
  return packages;
}

}  // namespace

std::string python_for(const std::filesystem::path& league_folder, const MatchHooks& hooks) {
  const std::filesystem::path requirements = league_folder / requirements_name;
  if (!is_present(requirements)) return "";
  const std::filesystem::path base = choose_python({}), venv = venv_of(league_folder);
  const std::filesystem::path python = venv / "bin/python", stamp = venv / "made-from.txt";
  const std::string wanted = fmt::format("# {}\n{}", real_path(base).string(),
                                         read_text_file(requirements, most_requirements_bytes));

  make_folder(venv.parent_path());
  const Descriptor lock(open(venv.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(lock.number(), LOCK_EX);
  if (is_file(python) && is_file(stamp) && read_file(stamp, 4 * most_requirements_bytes) == wanted)
    return python;
  // The stamp goes first and comes last, so an installation that was cut short is made again.
  std::filesystem::remove(stamp);
  run_installer(
      {base, "-I", "-m", "venv", "--clear", venv}, league_folder,
      fmt::format("{} cannot make the virtual environment for {}. On Debian: apt-get install python3-venv",
                  base.string(), requirements.string()),
      hooks);
  run_installer({python, "-I", "-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check",
                 "-r", requirements_name},
                league_folder, requirements.string() + ": pip cannot install it", hooks);
  write_file(stamp, wanted);
  return python;
}

std::string advice_on_imports(std::string_view error, const std::filesystem::path& league_folder) {
  const auto says = [&](std::string_view words) { return error.find(words) != std::string::npos; };
  if (says("Cannot find module") || says("Cannot find package"))
    return "JavaScript agents have Node's own modules and the files that you hand in. No package is "
           "installed.";
  if (!says("ModuleNotFoundError")) return "";
  std::string packages;
  if (is_present(league_folder / requirements_name)) {
    for (const std::string& package : packages_in(venv_of(league_folder))) packages += ", " + package;
  }
  return fmt::format(
      "Python agents in this league have the standard library, holmgang{}, and the files that you hand in. "
      "Your "
      "own requirements.txt is not installed, so ask your teacher if you need another package.",
      packages);
}

}  // namespace holmgang::league
