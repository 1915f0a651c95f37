#include "hosting/plug_ins.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace holmgang {
namespace {

/// The library is never unloaded, since the registry points into it. cmake/OutsideGame.cmake has its symbols.
const GamePackage& package_in(const std::filesystem::path& file) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  const auto* abi = static_cast<const char*>(dlsym(library, "holmgang_abi"));
  const auto* package = static_cast<const GamePackage*>(dlsym(library, "holmgang_package"));
  if (abi == nullptr || package == nullptr) throw std::runtime_error("it is not a game's plug-in");
  if (std::string_view(abi) != HOLMGANG_ABI)
    throw std::runtime_error(fmt::format("it was built for Holmgang {}, and this is {}", abi, HOLMGANG_ABI));
  return *package;
}

}  // namespace

std::vector<std::string> add_installed_games(Registry& registry, const std::filesystem::path& prefix) {
  std::error_code absent;
  const std::filesystem::directory_iterator listing(prefix / "lib/holmgang/games", absent);
  std::vector<std::string> warnings;
  for (const std::filesystem::path& file : std::set<std::filesystem::path>(begin(listing), end(listing))) {
    const std::string name = file.stem();
    const bool is_known =
        std::ranges::find(registry.games(), name, &GameEntry::name) != registry.games().end();
    if (file.extension() != ".so" || is_known) continue;
    try {
      Registry extended = registry;
      extended.add_package(package_in(file));
      registry = std::move(extended);
    } catch (const std::exception& error) {
      warnings.push_back(fmt::format("the game {} is left out: {}. Build and install it again, or delete {}",
                                     name, error.what(), file.string()));
    }
  }
  return warnings;
}

}  // namespace holmgang
