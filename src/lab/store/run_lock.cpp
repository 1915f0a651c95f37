#include "lab/store/run_lock.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <system_error>

#include "holmgang/core/error.hpp"
#include "holmgang/core/files.hpp"

namespace holmgang::lab {

RunLock::RunLock(const std::filesystem::path& path, const std::string& refusal) {
  check_writable(path);
  made_the_file_ = !std::filesystem::exists(path);
  descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), path.string());
  // SQLite locks only bytes far into the file.
  struct flock first_byte{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};
  if (fcntl(descriptor_, F_OFD_SETLK, &first_byte) == 0) return;
  const int reason = errno;
  close(descriptor_);
  if (reason == EAGAIN || reason == EACCES) throw InputError(refusal);
  throw std::system_error(reason, std::generic_category(), path.string() + ": cannot be locked");
}

RunLock::~RunLock() { close(descriptor_); }

}  // namespace holmgang::lab
