#include "hosting/process/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>

#include "hosting/process/newer_glibc.hpp"

// This runs in the fork of a process that may have threads: it must not allocate or lock.
namespace holmgang {
namespace {

constexpr int own_lifeline = 4;

void tell(int lifeline, int number) { send(lifeline, &number, sizeof number, MSG_NOSIGNAL); }

[[noreturn]] void give_up(int lifeline) {
  tell(lifeline, -errno);
  _exit(1);
}

/// A copy of another agent's pipe or lifeline would keep it open.
void keep_only_own_descriptors(const SupervisorSetup& setup) {
  std::array kept{setup.streams[0], setup.streams[1], setup.streams[2], setup.streams[3], setup.lifeline};
  for (int& number : kept) {
    if (number < 0) continue;
    number = fcntl(number, F_DUPFD, own_lifeline + 1);
    if (number < 0) give_up(setup.lifeline);
  }
  for (int place = 0; place <= own_lifeline; ++place)
    kept[place] < 0 ? close(place) : dup2(kept[place], place);
  fcntl(own_lifeline, F_SETFD, FD_CLOEXEC);
  closefrom(own_lifeline + 1);
}

[[noreturn]] void become_program(const SupervisorSetup& setup, pid_t supervisor) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != supervisor) _exit(1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (chdir(setup.folder) == 0) execve(setup.command[0], setup.command, setup.environment);
  const char* cause = strerrordesc_np(errno);
  for (const char* text : {"cannot run ", static_cast<const char*>(setup.command[0]), ": ", cause, "\n"}) {
    if (write(STDERR_FILENO, text, std::strlen(text)) < 0) break;
  }
  _exit(127);
}

/// The program's wait status, or none if the engine has let go or the supervisor is told to end.
std::optional<int> wait_for_end(pid_t program, int signals) {
  std::array<pollfd, 2> watched{{{own_lifeline, POLLIN, 0}, {signals, POLLIN, 0}}};
  while (true) {
    if (poll(watched.data(), watched.size(), -1) < 0) continue;
    signalfd_siginfo signal{};
    if (watched[0].revents != 0 || read(signals, &signal, sizeof signal) < 0 || signal.ssi_signo != SIGCHLD)
      return std::nullopt;
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == program) return status;
    }
  }
}

/// False if the kernel does not list children.
bool kill_children() {
  const int list = open("/proc/thread-self/children", O_RDONLY);
  if (list < 0) return false;
  std::array<char, 4096> text{};
  pid_t child = 0;
  for (ssize_t length = 0; (length = read(list, text.data(), text.size())) > 0;) {
    for (ssize_t i = 0; i < length; ++i) {
      if (text[i] != ' ') {
        child = 10 * child + (text[i] - '0');
      } else if (child > 0) {
        kill(child, SIGKILL);
        child = 0;
      }
    }
  }
  close(list);
  return true;
}

/// Each death hands the next generation to the supervisor, until it has no child left.
void kill_descendants(pid_t program) {
  kill(-program, SIGKILL);
  while (kill_children() && waitpid(-1, nullptr, __WALL) > 0) {
    while (waitpid(-1, nullptr, WNOHANG | __WALL) > 0) {
    }
  }
}

}  // namespace

void become_supervisor(const SupervisorSetup& setup) {
  // In a session of its own and under another name, it is missed by what is aimed at the engine.
  setsid();
  prctl(PR_SET_NAME, "agent-reaper");
  if (prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) give_up(setup.lifeline);
  keep_only_own_descriptors(setup);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);

  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int number : {SIGCHLD, SIGTERM, SIGHUP}) sigaddset(&awaited, number);
  const int signals = signalfd(-1, &awaited, SFD_CLOEXEC);
  const pid_t supervisor = getpid();
  const pid_t program = signals < 0 ? -1 : _Fork();
  if (program < 0) give_up(own_lifeline);
  if (program == 0) become_program(setup, supervisor);

  for (int stream = 0; stream < own_lifeline; ++stream) {
    if (stream != signals) close(stream);
  }
  tell(own_lifeline, program);
  const std::optional<int> status = wait_for_end(program, signals);
  kill_descendants(program);
  tell(own_lifeline, status.value_or(SIGKILL));
  _exit(0);
}

}  // namespace holmgang
