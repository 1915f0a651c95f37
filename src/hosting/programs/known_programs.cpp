#include "hosting/programs/known_programs.hpp"

#include <fstream>

#include "holmgang/core/archive.hpp"
#include "holmgang/core/random.hpp"
#include "hosting/programs/environment.hpp"
#include "hosting/programs/manifest.hpp"

namespace holmgang {
namespace {

/// An empty file for each, so that no writer waits for another. Its name is a one-way hash of the path.
std::optional<std::filesystem::path> mark_of(const std::string& program) {
  const std::filesystem::path cache = user_folder("XDG_CACHE_HOME", ".cache");
  if (program.starts_with(command_prefix) || !cache.is_absolute()) return std::nullopt;
  const std::string path = real_path(program);
  return cache / "known-agents" / (hash_text(derive_seed(0, path)) + hash_text(derive_seed(1, path)));
}

}  // namespace

void remember_program(const std::string& program) {
  const std::optional<std::filesystem::path> mark = mark_of(program);
  if (!mark) return;
  std::error_code unwritable;
  std::filesystem::create_directories(mark->parent_path(), unwritable);
  std::ofstream(*mark, std::ios::app).close();
}

bool is_known_program(const std::string& program) {
  const std::optional<std::filesystem::path> mark = mark_of(program);
  return mark && is_file(*mark);
}

}  // namespace holmgang
