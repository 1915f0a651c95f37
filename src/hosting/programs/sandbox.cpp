#include "hosting/programs/sandbox.hpp"

#include <fmt/core.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <set>

#include "holmgang/core/files.hpp"
#include "hosting/process/newer_glibc.hpp"
#include "hosting/process/run_command.hpp"

namespace holmgang {
namespace {

namespace fs = std::filesystem;

/// Not all of /usr, because /usr/src is where containers keep their users' files.
constexpr std::array system_paths{"/bin",
                                  "/sbin",
                                  "/lib",
                                  "/lib64",
                                  "/usr/bin",
                                  "/usr/sbin",
                                  "/usr/lib",
                                  "/usr/lib64",
                                  "/usr/libexec",
                                  "/usr/share",
                                  "/usr/include",
                                  "/usr/local/bin",
                                  "/usr/local/lib",
                                  "/usr/local/share",
                                  "/usr/local/include",
                                  "/etc/ld.so.cache",
                                  "/etc/alternatives",
                                  "/etc/localtime",
                                  "/etc/ssl/openssl.cnf",
                                  "/sys/devices/system/cpu"};

#if defined(__x86_64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t architecture = 0;  // Every call is refused, and so is the sandbox.
#endif

/// A seccomp filter. It refuses the calls that hold memory which no cap would see, and parts of the kernel
/// that no agent needs.
std::string call_filter() {
  constexpr std::uint32_t refusal = SECCOMP_RET_ERRNO | ENOSYS;
  constexpr std::uint32_t first_x32_call = 0x40000000;
  std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
                                  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, architecture, 1, 0),
                                  BPF_STMT(BPF_RET | BPF_K, refusal),
                                  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                  BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_x32_call, 0, 1),
                                  BPF_STMT(BPF_RET | BPF_K, refusal)};
  for (const std::uint32_t call :
       {SYS_memfd_create, SYS_memfd_secret, SYS_shmget, SYS_msgget, SYS_semget, SYS_io_uring_setup, SYS_bpf,
        SYS_perf_event_open, SYS_userfaultfd, SYS_keyctl, SYS_add_key, SYS_request_key}) {
    filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, refusal));
  }
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  return {reinterpret_cast<const char*>(filter.data()), filter.size() * sizeof(sock_filter)};
}

/// Such as /usr/bin for /bin. The link must stay a link, or those within it would lead to /share for
/// /usr/share.
std::optional<fs::path> system_folder_behind(const fs::path& link) {
  std::error_code unreadable;
  fs::path target = fs::canonical(link, unreadable);
  if (target == link || std::ranges::find(system_paths, target.string()) == system_paths.end())
    return std::nullopt;
  return target;
}

/// Without what is missing, the system's, or within another.
Paths further_paths(const Paths& wanted) {
  Paths kept;
  for (const fs::path& path : std::set(wanted.begin(), wanted.end())) {
    const auto holds_it = [&](const fs::path& folder) { return is_within(path, folder); };
    if (!is_system_path(path) && std::ranges::none_of(kept, holds_it) && is_present(path))
      kept.push_back(path);
  }
  return kept;
}

/// Bubblewrap cannot make one in a copy, which it has mounted read-only.
void make_mount_point(const fs::path& path, const Job& job) {
  if (std::ranges::none_of(job.copied, [&](const fs::path& top) { return is_within(path, top); })) return;
  const fs::path point = below_root(job.root, path);
  if (!is_within(real_path(point), real_path(job.root)) || fs::exists(fs::symlink_status(point))) return;
  fs::create_directories(fs::is_directory(path) ? point : point.parent_path());
  if (!fs::is_directory(path)) write_file(point, "");
}

Variables with_usual(Variables variables, const Variables& own) {
  // Idle thread pools spin, on the agent's clock.
  for (const char* name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"})
    variables.emplace(name, "1");
  // Or the order of a set would differ from run to run, and with it the match.
  variables.emplace("PYTHONHASHSEED", "0");
  // Tells the package `holmgang` that it is in an agent, also in a Python that we have not chosen.
  variables["HOLMGANG_AGENT_SDK"] = "";
  variables["PATH"] = search_path();
  for (const auto& [name, value] : own) variables[name] = value;
  return variables;
}

constexpr const char* way_around =
    "If you trust every agent, give --no-sandbox to a command that has it, and no --sandbox to others.";

std::string tool_path(const char* name, const char* package) {
  if (const auto found = find_executable(name)) return fs::canonical(*found);
  throw InputError(fmt::format("the sandbox needs {}. On Debian: apt-get install {}", name, package),
                   way_around);
}

/// What to do about bubblewrap's words, if they are known ones.
std::string advice_on(const std::string& complaint) {
  const auto says = [&](const char* words) { return complaint.find(words) != std::string::npos; };
  if (says("setting up uid map") || says("RTM_NEWADDR")) {
    return "From Ubuntu 24.04 on, AppArmor keeps user namespaces from programs without a profile.\n"
           "An administrator can give bwrap a profile in /etc/apparmor.d with the rule 'userns,'.\n";
  }
  if (says("new namespace") || says("mount proc") || says("max_user_namespaces"))
    return "A container may forbid this, or the kernel's setting user.max_user_namespaces.\n";
  return "";
}

}  // namespace

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(system_paths, [&](const char* top) { return is_within(path, top); });
}

Launch unconfined(const Job& job) {
  return {job.command, as_environment(with_usual(present_variables(), job.variables)), job.folder, "", false,
          job.root};
}

Launch confined(const Job& job, const Sandbox& caps) {
  std::vector<std::string> words{tool_path("bwrap", "bubblewrap")};
  const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
  add({"--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--die-with-parent",
       "--new-session", "--hostname", "sandbox", "--seccomp", "3", "--proc", "/proc", "--dev", "/dev"});

  const std::size_t memory = static_cast<std::size_t>(caps.max_memory) << 20U;
  for (const char* folder : {"/tmp", "/dev/shm"})
    add({"--size", std::to_string(memory / 8), "--tmpfs", folder});
  for (const char* path : system_paths) {
    const std::optional<fs::path> target = system_folder_behind(path);
    target ? add({"--symlink", *target, path}) : add({"--ro-bind-try", path, path});
  }
  const std::string limiter = tool_path("prlimit", "util-linux");
  Paths readable = job.readable;
  // This program can play its bots for an agent. A wheel keeps its libraries in a folder of their own.
  const fs::path self = own_executable();
  readable.insert(readable.end(), {limiter, self, self.parent_path().parent_path() / "lib/holmgang"});
  std::error_code unreadable;
  for (const fs::path& path : fs::directory_iterator("/etc", unreadable)) {
    // Debian keeps parts of its JDKs there.
    if (path.filename().string().starts_with("java-")) readable.push_back(path);
  }
  for (const std::string& path : caps.share) {
    if (!is_present(path)) throw InputError("--share: there is no " + path);
    readable.push_back(whole_path(path));
  }
  for (const fs::path& path : job.copied) add({"--ro-bind", below_root(job.root, path), path});
  for (const fs::path& path : further_paths(readable)) {
    make_mount_point(path, job);
    add({"--ro-bind", path, path});
  }
  // It is covered, since it may lie in a folder that every sandbox shows.
  if (job.hides_engine && is_present(self)) add({"--ro-bind", "/dev/null", self});
  job.writes_folder ? add({"--bind", below_root(job.root, job.folder), job.folder})
                    : add({"--dir", job.folder});
  add({"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", job.folder});

  // Set inside, the limit on processes counts only the sandbox's own, of which bubblewrap has one.
  add({limiter, fmt::format("--data={}", memory), fmt::format("--nproc={}", caps.max_processes + 1),
       fmt::format("--nofile={}", std::min<long>(256, sysconf(_SC_OPEN_MAX))), "--core=0", "--msgqueue=0",
       "--"});
  words.insert(words.end(), job.command.begin(), job.command.end());
  return {
      words,
      as_environment(with_usual({{"HOME", "/tmp"}, {"LANG", "C.UTF-8"}, {"USER", "agent"}}, job.variables)),
      "/", call_filter(), true};
}

void check_sandbox(const Sandbox& caps, const MatchHooks& hooks) {
  const CommandResult trial =
      run_command(confined({{"/bin/sh", "-c", "exit"}, "/"}, caps), 60, std::nullopt, hooks);
  if (trial.failure) {
    throw InputError(
        fmt::format("the sandbox needs bubblewrap 0.8 or later and user namespaces, and a trial {}: {}",
                    *trial.failure, trial.output.ending()),
        advice_on(trial.output.ending()) + way_around);
  }
}

}  // namespace holmgang
