#include "hosting/programs/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "hosting/programs/environment.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

constexpr const char* scratch_lock_name = "in-use";

/// Machines may share a home folder without sharing its locks.
std::string scratch_prefix() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return std::string("holmgang-scratch-") + host.data() + "-";
}

void remove_abandoned(const fs::path& parent) {
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator(parent, ignored)) {
    if (!folder.filename().string().starts_with(scratch_prefix())) continue;
    const Descriptor lock(open((folder / scratch_lock_name).c_str(), O_RDWR | O_CLOEXEC));
    if (lock && flock(lock.number(), LOCK_EX | LOCK_NB) == 0) fs::remove_all(folder, ignored);
  }
}

/// Empty if it cannot be made.
fs::path make_scratch_in(const fs::path& parent) {
  std::error_code ignored;
  if (!parent.is_absolute()) return {};
  fs::create_directories(parent, ignored);
  remove_abandoned(parent);
  std::string name = parent / (scratch_prefix() + "XXXXXX");
  return mkdtemp(name.data()) == nullptr ? fs::path() : real_path(name);
}

}  // namespace

ScratchFolder::ScratchFolder()
    : path_(make_scratch_in(user_folder("XDG_CACHE_HOME", ".cache"))), owner_(getpid()) {
  if (path_.empty()) path_ = make_scratch_in(fs::temp_directory_path());
  if (path_.empty())
    throw std::system_error(errno, std::generic_category(), "cannot make a temporary folder");
  // It gets its name only once it is locked, or another process could take the folder for abandoned.
  const fs::path unnamed = path_ / "new";
  lock_ = Descriptor(open(unnamed.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (lock_ && flock(lock_.number(), LOCK_EX) == 0) fs::rename(unnamed, path_ / scratch_lock_name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (getpid() == owner_) fs::remove_all(path_, ignored);
}

}  // namespace holmgang
