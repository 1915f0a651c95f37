#pragma once

// What Holmgang uses of glibc 2.34, for the portable wheel, which is built against 2.28 and Linux 4.18.
#include <sys/syscall.h>
#include <unistd.h>

// Calls that are this new have one number on every processor.
#ifndef SYS_io_uring_setup
#define SYS_io_uring_setup 425
#endif
#ifndef SYS_memfd_secret
#define SYS_memfd_secret 447
#endif

#if !__GLIBC_PREREQ(2, 32)
#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>

#include <array>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstring>

extern "C" const char* const sys_sigabbrev[NSIG];

namespace holmgang {

/// Visits each open descriptor from `first` on. It neither allocates nor locks.
void for_open_descriptors(int first, const auto& visit) {
  const int list = open("/proc/self/fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  alignas(dirent64) std::array<char, 4096> entries{};
  for (long length = 0; (length = syscall(SYS_getdents64, list, entries.data(), entries.size())) > 0;) {
    for (long at = 0; at < length;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      int number = -1;
      std::from_chars(entry->d_name, entry->d_name + std::strlen(entry->d_name), number);
      if (number >= first && number != list) visit(number);
      at += entry->d_reclen;
    }
  }
  close(list);
}

inline void closefrom(int first) {
  close(first);  // Makes room for the list.
  for_open_descriptors(first, close);
}

/// Unlike glibc's, it misses a descriptor that another thread opens before the spawn.
inline void posix_spawn_file_actions_addclosefrom_np(posix_spawn_file_actions_t* actions, int first) {
  for_open_descriptors(first, [&](int number) { posix_spawn_file_actions_addclose(actions, number); });
}

inline pid_t _Fork() { return static_cast<pid_t>(syscall(SYS_clone, SIGCHLD, 0L, 0L, 0L, 0L)); }

inline const char* sigabbrev_np(int signal) { return signal < NSIG ? sys_sigabbrev[signal] : nullptr; }
inline const char* sigdescr_np(int signal) { return sys_siglist[signal]; }
inline const char* strerrordesc_np(int error) {
  return error < sys_nerr && sys_errlist[error] != nullptr ? sys_errlist[error] : "Unknown error";
}

}  // namespace holmgang
#endif
