#include "hosting/process/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "hosting/process/newer_glibc.hpp"
#include "hosting/process/supervisor.hpp"

namespace holmgang {
namespace {

[[noreturn]] void fail_to_start(int error) {
  throw std::system_error(error, std::generic_category(), "cannot start a process");
}

struct Pipe {
  Descriptor reader, writer;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
};

Descriptor never_blocking(Descriptor descriptor) {
  fcntl(descriptor.number(), F_SETFL, O_NONBLOCK);
  return descriptor;
}

Descriptor pipe_holding(const std::string& content) {
  if (content.empty()) return {};
  Pipe pipe;
  if (::write(pipe.writer.number(), content.data(), content.size()) != std::ssize(content))
    fail_to_start(errno);
  return std::move(pipe.reader);
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
  return pointers;
}

pid_t fork_supervisor(const SupervisorSetup& setup) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  // Unlike `fork`, this runs none of the handlers that libraries in a host program may have registered.
  const pid_t supervisor = _Fork();
  if (supervisor == 0) become_supervisor(setup);
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (supervisor < 0) fail_to_start(error);
  return supervisor;
}

ssize_t receive_number(int socket, int& number, int flags) {
  ssize_t length = 0;
  do {
    length = recv(socket, &number, sizeof number, flags);
  } while (length < 0 && errno == EINTR);
  return length;
}

int status_behind_wrapper(int status) {
  const int signal = WIFEXITED(status) ? WEXITSTATUS(status) - 128 : 0;
  return signal > 0 && signal < NSIG ? signal : status;
}

}  // namespace

ChildProcess::ChildProcess(const Launch& launch) : is_wrapper_(launch.is_wrapper) {
  Pipe input;
  Pipe output;
  Pipe errors;
  const Descriptor attachment = pipe_holding(launch.attachment);
  const std::vector<char*> command = pointers_to(launch.command);
  const std::vector<char*> environment = pointers_to(launch.environment);
  {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
    lifeline_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    supervisor_ = fork_supervisor(
        {command.data(),
         environment.data(),
         launch.folder.c_str(),
         {input.reader.number(), output.writer.number(), errors.writer.number(), attachment.number()},
         far_end.number()});
  }
  int reply = -ECHILD;
  receive_number(lifeline_.number(), reply, 0);
  if (reply < 0) {
    kill();
    fail_to_start(-reply);
  }
  program_ = reply;
  reader_of_input_ = std::move(input.reader);
  input_ = never_blocking(std::move(input.writer));
  output_ = never_blocking(std::move(output.reader));
  errors_ = never_blocking(std::move(errors.reader));
}

std::size_t ChildProcess::write(std::string_view bytes) {
  return static_cast<std::size_t>(std::max<ssize_t>(0, ::write(input_.number(), bytes.data(), bytes.size())));
}

bool ChildProcess::read(Stream stream, std::string& into) {
  Descriptor& source = stream == Stream::output ? output_ : errors_;
  if (!source) return false;
  std::array<char, 65'536> bytes;
  const ssize_t length = ::read(source.number(), bytes.data(), bytes.size());
  if (length == 0) source = {};
  if (length > 0) into.append(bytes.data(), length);
  return length > 0;
}

bool ChildProcess::has_unread(Stream stream) const {
  int bytes = 0;
  return descriptor(stream) >= 0 && ioctl(descriptor(stream), FIONREAD, &bytes) == 0 && bytes > 0;
}

std::optional<int> ChildProcess::status() {
  if (status_) return status_;
  int status = SIGKILL;  // What the program gets when its supervisor is killed.
  const ssize_t length = receive_number(lifeline_.number(), status, MSG_DONTWAIT);
  if (length < 0 && errno == EAGAIN) return std::nullopt;
  if (length <= 0) ::kill(-program_, SIGKILL);
  status_ = is_wrapper_ ? status_behind_wrapper(status) : status;
  kill();
  return status_;
}

void ChildProcess::kill() {
  if (!lifeline_ || getpid() != owner_) return;
  // Closing would not do if a fork of the host program holds a copy.
  shutdown(lifeline_.number(), SHUT_RDWR);
  lifeline_ = {};
  ::kill(supervisor_, SIGCONT);
  while (waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
  status_ = status_.value_or(SIGKILL);
}

std::string describe_status(int wait_status) {
  if (WIFEXITED(wait_status)) return fmt::format("exited with status {}", WEXITSTATUS(wait_status));
  const int signal = WTERMSIG(wait_status);
  if (sigabbrev_np(signal) == nullptr) return fmt::format("was killed by signal {}", signal);
  return fmt::format("was killed by SIG{} ({})", sigabbrev_np(signal), sigdescr_np(signal));
}

}  // namespace holmgang
