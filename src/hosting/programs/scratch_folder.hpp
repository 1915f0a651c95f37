#pragma once

#include <sys/types.h>

#include <filesystem>

#include "hosting/process/descriptor.hpp"

namespace holmgang {

/// A private folder that lasts as long as this object. One that a killed process has left behind is removed
/// when the next is made.
class ScratchFolder {
 public:
  /// It is in the user's cache, since /tmp may be small, or forbid programs. Failing that, it is in /tmp.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Descriptor lock_;
  pid_t owner_;
};

}  // namespace holmgang
