#include "hosting/process/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <ctime>
#include <memory>

#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

using namespace std::chrono_literals;

/// Empty if the process has gone.
std::string read_proc(const std::string& path) {
  std::string text;
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 4096> bytes;
  for (ssize_t length = 0; file && (length = read(file.number(), bytes.data(), bytes.size())) > 0;)
    text.append(bytes.data(), length);
  return text;
}

long leading_number(std::string_view text) {
  long number = 0;
  text = trimmed(text);
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

/// What is needed of a `stat` file; see proc(5).
struct ProcStat {
  char state = 'X';
  double collected_seconds = 0;
  long threads = 0;
  std::size_t resident_bytes = 0;
  unsigned long caught_signals = 0;

  explicit ProcStat(const std::string& path) {
    // The second field is a name of the process's own choosing, in brackets.
    const std::string text = read_proc(path);
    const std::vector<std::string_view> fields =
        split(std::string_view(text).substr(text.rfind(')') + 1), ' ');
    const auto field = [&](int number) { return fields[number - 2]; };
    if (fields.size() < 34) return;
    state = field(3).front();
    threads = leading_number(field(20));
    caught_signals = leading_number(field(34));
    collected_seconds = static_cast<double>(leading_number(field(16)) + leading_number(field(17))) /
                        static_cast<double>(sysconf(_SC_CLK_TCK));
    resident_bytes = leading_number(field(24)) * sysconf(_SC_PAGESIZE);
  }
};

std::vector<pid_t> threads_of(pid_t process) {
  std::vector<pid_t> threads;
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(fmt::format("/proc/{}/task", process).c_str()),
                                                   closedir);
  while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
    if (const long thread = leading_number(entry->d_name)) threads.push_back(static_cast<pid_t>(thread));
  }
  return threads;
}

/// Of all its threads, to the nanosecond. Zero if it has gone.
double own_cpu_seconds(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

/// Leaves out mapped files, and shares out the pages that forks have in common. Slow for a large process.
std::optional<std::size_t> share_of_memory(pid_t process) {
  std::optional<std::size_t> bytes;
  const std::string text = read_proc(fmt::format("/proc/{}/smaps_rollup", process));
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("Pss_Anon:") || line.starts_with("Pss_Shmem:"))
      bytes = bytes.value_or(0) + 1024 * leading_number(line.substr(line.find(':') + 1));
  }
  return bytes;
}

}  // namespace

void ProcessTree::survey() {
  std::map<pid_t, Member> found;
  double collected = 0;
  // Parents are read before their children, so that a child collected meanwhile is never counted twice.
  for (std::vector<pid_t> waiting{program_, supervisor_}; !waiting.empty();) {
    const pid_t process = waiting.back();
    waiting.pop_back();
    if (found.contains(process)) continue;
    const ProcStat stat(fmt::format("/proc/{}/stat", process));
    if (stat.state == 'X') continue;
    collected += stat.collected_seconds;
    Member& member = found[process] = {0, stat.resident_bytes,
                                       stat.threads == 1 ? std::vector{process} : threads_of(process)};
    for (const pid_t thread : member.threads) {
      const std::string children = read_proc(fmt::format("/proc/{}/task/{}/children", process, thread));
      for (const std::string_view child : split(trimmed(children), ' ')) {
        if (!child.empty()) waiting.push_back(static_cast<pid_t>(leading_number(child)));
      }
    }
  }
  found.erase(supervisor_);

  bool changed = collected > collected_ || found.size() != members_.size();
  for (const auto& [process, member] : members_) {
    if (const auto same = found.find(process); same != found.end()) {
      same->second.cpu_seconds = member.cpu_seconds;
    } else if (own_cpu_seconds(process) >= member.cpu_seconds && member.cpu_seconds > 0) {
      found[process] = member;  // Alive, but missed while it was being adopted.
    } else {
      last_seen_ += member.cpu_seconds;
      changed = true;
    }
  }
  members_ = std::move(found);
  collected_ = std::max(collected_, collected);
  quiet_for_ = changed ? 0ms : std::min<Clock::duration>(2 * quiet_for_ + 1ms, 15ms);
  next_survey_ = Clock::now() + quiet_for_;
}

void ProcessTree::survey_if_due() {
  if (Clock::now() >= next_survey_) survey();
}

double ProcessTree::cpu_seconds() {
  survey_if_due();
  double living = 0;
  for (auto& [process, member] : members_) {
    member.cpu_seconds = std::max(member.cpu_seconds, own_cpu_seconds(process));
    living += member.cpu_seconds;
  }
  return total_ = std::max(total_, living + std::max(collected_, last_seen_));
}

bool ProcessTree::runnable() {
  survey_if_due();
  for (const auto& [process, member] : members_) {
    for (const pid_t thread : member.threads) {
      if (ProcStat(fmt::format("/proc/{}/task/{}/stat", process, thread)).state == 'R') return true;
    }
  }
  return false;
}

bool ProcessTree::signal_catchers(int signal) {
  survey();
  bool sent = false;
  for (const auto& [process, member] : members_) {
    if ((ProcStat(fmt::format("/proc/{}/stat", process)).caught_signals >> (signal - 1) & 1U) != 0)
      sent = kill(process, signal) == 0 || sent;
  }
  return sent;
}

void ProcessTree::signal_all(int signal) {
  survey();
  for (const auto& [process, member] : members_) kill(process, signal);
}

std::optional<std::string> ProcessTree::find_excess(const Sandbox& caps) {
  survey_if_due();
  std::size_t threads = 0;
  std::size_t bytes = 0;
  for (const auto& [process, member] : members_) {
    threads += member.threads.size();
    bytes += member.resident_bytes;
  }
  constexpr std::size_t of_bubblewrap = 2;
  if (threads > caps.max_processes + of_bubblewrap)
    return fmt::format("ran more than {} processes and threads (--max-processes)", caps.max_processes);

  const std::size_t most_bytes = static_cast<std::size_t>(caps.max_memory) << 20U;
  if (bytes <= most_bytes) return std::nullopt;
  bytes = 0;
  for (const auto& [process, member] : members_) {
    const std::optional<std::size_t> share = share_of_memory(process);
    bytes += share ? *share : ProcStat(fmt::format("/proc/{}/stat", process)).resident_bytes;
  }
  if (bytes <= most_bytes) return std::nullopt;
  return fmt::format("used more than {} MiB of memory (--max-memory)", caps.max_memory);
}

}  // namespace holmgang
