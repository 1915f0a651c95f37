#pragma once

#include <cstdint>

#include "league/intake/archive.hpp"
#include "league/kits/outline.hpp"

// Which of a student's files is the agent.
namespace holmgang::league {

enum class FileKind : std::uint8_t { python, javascript, cpp, cpp_header, java, model, other };
/// By the extension.
FileKind kind_of_file(const std::string& path);

struct SourceFile {
  std::string path;
  FileKind kind = FileKind::other;
  Outline code;  ///< Empty for a model.

  /// Whether a process could start from it: C++ and Java need a main function.
  bool can_start() const;
  /// Whether it needs a test framework, which no league has.
  bool needs_test_framework() const;
};
using SourceFiles = std::vector<SourceFile>;

/// All that are of a known kind.
SourceFiles source_files_in(const Files& files);

/// `command` has the words of the student's own agent.toml, if any. Throws InputError if there is no main
/// file, or if several could be it.
const SourceFile& main_file_among(const SourceFiles& sources, const Files& files,
                                  const std::vector<std::string>& command);

}  // namespace holmgang::league
