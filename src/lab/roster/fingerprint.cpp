#include "lab/roster/fingerprint.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "core/text.hpp"
#include "holmgang/core/archive.hpp"
#include "hosting/programs/command_line.hpp"
#include "hosting/programs/manifest.hpp"
#include "lab/roster/imports.hpp"

namespace holmgang::lab {
namespace {

namespace fs = std::filesystem;

bool is_listed(const std::string& name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

std::string first_bytes(const fs::path& file) {
  std::string start(72, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start;
}

std::string hash_of_content(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::vector<std::uint64_t> pieces;
  for (std::string piece(std::size_t{1} << 16U, '\0'); stream;) {
    piece.resize(stream.read(piece.data(), std::ssize(piece)).gcount());
    pieces.push_back(hash_of(ref_to(piece)));
  }
  return hash_text(hash_of(ref_to(pieces)));
}

bool is_cache_folder(const fs::path& folder) {
  return is_listed(folder.filename(), {"__pycache__", "node_modules"}) ||
         is_present(folder / "CACHEDIR.TAG") || is_present(folder / "pyvenv.cfg") ||
         is_present(folder / "CMakeCache.txt");
}

bool is_build_product(const fs::directory_entry& entry) {
  std::error_code unreadable;
  if (entry.is_directory(unreadable))
    return is_listed(entry.path().filename(), {"build", "target", "dist", "out", "obj", "CMakeFiles"});
  return is_listed(entry.path().extension(), {".o", ".a", ".d", ".class"}) ||
         (entry.is_regular_file(unreadable) && first_bytes(entry.path()).starts_with("\177ELF"));
}

/// Gathers the parts of one fingerprint.
class AgentParts {
 public:
  explicit AgentParts(const FingerprintScope& scope) : scope_(scope) {}

  void add_text(std::string text) { texts_.push_back(std::move(text)); }

  void add_file(const fs::path& file, const std::string& key) {
    if (is_output(file)) return;
    // Two files of one name may come from different folders.
    std::string& hash = files_[key];
    hash += hash_of_content(file);
  }

  void add_script(const fs::path& script) {
    const fs::path file = fs::weakly_canonical(script);
    for (const fs::path& one : with_local_imports(file))
      add_file(one, one.lexically_relative(file.parent_path()));
  }

  /// A word that names a file stands for its content.
  void add_word(const std::string& word, const fs::path& folder) {
    const std::size_t start = word.starts_with('-') ? word.find('=') + 1 : 0;
    const fs::path file = folder / word.substr(start);
    std::error_code unreadable;
    const bool is_file = fs::is_regular_file(file, unreadable) && !is_output(file);
    add_text(is_file ? word.substr(0, start) + file.filename().string() : word);
    if (is_file) add_script(file);
  }

  void add_command(const std::string& line, const fs::path& folder) {
    for (const std::string& word : CommandLine(line).words) {
      const bool is_written_to =
          line.find(">" + word) != std::string::npos || line.find("> " + word) != std::string::npos;
      is_written_to ? add_text(word) : add_word(word, folder);
    }
  }

  void add_folder(const fs::path& folder) {
    const Manifest manifest = read_manifest(folder);
    const bool is_built = !manifest.build.empty();
    // Without a build step, what the command runs counts even if it lies in a build folder.
    if (!is_built) add_command(manifest.command, folder);
    std::error_code unreadable;
    for (fs::recursive_directory_iterator next(folder, fs::directory_options::skip_permission_denied), end;
         next != end; ++next) {
      const fs::path& path = next->path();
      const std::string key = path.lexically_relative(folder);
      if (path.filename().string().starts_with('.') || is_output(path) ||
          (is_built && is_build_product(*next)) || is_cache_folder(path)) {
        next.disable_recursion_pending();
      } else if (next->is_regular_file(unreadable) && !files_.contains(key)) {
        add_file(path, key);
      }
    }
  }

  Fingerprint finish() {
    Value::Object listed;
    for (const auto& [name, hash] : files_) {
      texts_.insert(texts_.end(), {name, hash});
      listed.push_back({printable(name), hash});
    }
    return {hash_text(hash_of(ref_to(texts_))), std::move(listed)};
  }

 private:
  bool is_output(const fs::path& file) const {
    std::error_code unreadable;
    if (file.string().ends_with('~') || fs::equivalent(file, scope_.database, unreadable) ||
        is_listed(file.extension(), {".log", ".pyc", ".hreplay", ".html"}))
      return true;
    if (file.string().ends_with(".db-journal") || file.string().ends_with("-wal") ||
        file.string().ends_with("-shm"))
      return true;
    if (!fs::is_regular_file(file, unreadable)) return false;
    const std::string start = first_bytes(file);
    return start.starts_with("SQLite format 3") && start.ends_with("Holm");
  }

  const FingerprintScope& scope_;
  std::vector<std::string> texts_;
  std::map<std::string, std::string> files_;
};

}  // namespace

Fingerprint fingerprint_of(const SeatConfig& seat, const FingerprintScope& scope) {
  AgentParts parts(scope);
  const bool is_command = seat.program.starts_with(command_prefix);
  const bool is_folder = !is_command && fs::is_directory(seat.program);
  parts.add_text(seat.agent);
  parts.add_text(to_json(seat.options));
  Value::Object parameters = seat.parameters.object();
  std::ranges::sort(parameters, {}, &Value::Member::key);
  for (const auto& [key, value] : parameters) {
    parts.add_text(key);
    const auto* text = value.get<std::string>();
    text != nullptr ? parts.add_word(*text, is_folder ? seat.program : "") : parts.add_text(to_json(value));
    // Text may differ where numbers do not, as in 1.10 and 1.1. But 2.0 is the plain way to write a real 2.
    if (const Value* spelling = seat.spellings.find(key);
        spelling != nullptr && *spelling != to_json(value) + ".0")
      parts.add_word(spelling->text(), is_folder ? seat.program : "");
  }

  if (is_command) {
    parts.add_command(seat.program.substr(command_prefix.size()), "");
  } else if (is_folder) {
    parts.add_folder(seat.program);
  } else if (!seat.program.empty()) {
    parts.add_script(seat.program);
  } else if (std::ranges::find(scope.compiled_in, seat.agent) != scope.compiled_in.end()) {
    parts.add_file("/proc/self/exe", "the executable");
  }
  return parts.finish();
}

std::vector<std::string> differing_files(const Value& before, const Value& after) {
  std::vector<std::string> names;
  for (const auto& [name, hash] : after.object()) {
    if (const Value* old = before.find(name); old == nullptr || *old != hash) names.push_back(name);
  }
  for (const Value::Member& old : before.object()) {
    if (after.find(old.key) == nullptr) names.push_back(old.key);
  }
  return names;
}

}  // namespace holmgang::lab
