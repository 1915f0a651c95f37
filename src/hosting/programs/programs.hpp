#pragma once

#include <map>
#include <set>

#include "hosting/policy/policy_seats.hpp"
#include "hosting/programs/interpreters.hpp"
#include "hosting/programs/manifest.hpp"
#include "hosting/programs/sandbox.hpp"
#include "hosting/programs/snapshot.hpp"

namespace holmgang {

/// What the machine lacks, such as an interpreter or a sandbox. No agent is to blame, so none is left out for
/// it.
class HostError : public std::exception {
 public:
  explicit HostError(InputError cause) : cause_(std::move(cause)) {}
  const char* what() const noexcept override { return cause_.what(); }
  const InputError& cause() const { return cause_; }

 private:
  InputError cause_;
};

/// Throws an InputError that names them all, unless there are none.
void refuse_broken(const std::vector<InputError>& failures);

/// Those of its teams and of its single seats.
std::vector<AgentSpec> agents_in(const MatchPlan& plan);
/// Of the teams' members, the first to name each program.
std::vector<AgentSpec> programs_among(const std::vector<AgentSpec>& teams);

/// Turns what users name as agents into what to start, or into policies. Each is looked up, and built, once.
class Programs {
 public:
  /// Throws InputError for a value out of range.
  Programs(const Registry& registry, Hosting hosting, const std::vector<Snapshot>& snapshots = {});

  /// Readies the agents' programs. Throws InputError naming all that are missing or fail to build, and for
  /// what the machine lacks.
  void prepare(const std::vector<AgentSpec>& agents, const MatchHooks& hooks);
  /// Also throws for a policy that does not fit the match.
  void prepare(const MatchPlan& plan, const MatchHooks& hooks);

  // These throw InputError for a fault of the agent, and HostError.

  void prepare_one(const AgentSpec& agent, const MatchHooks& hooks);
  /// Runs a folder's build, if it has one.
  void build(const AgentSpec& agent, const MatchHooks& hooks);

  // For programs that have been prepared.

  /// Adds those of another, which has the same hosting.
  void include(Programs other);
  bool has_snapshots() const { return !snapshots_.empty(); }
  /// Whether the engine plays it, so that it has no launch.
  bool is_policy(const std::string& program) const { return policies_.contains(program); }
  bool is_onnx(const std::string& program) const { return onnx_models_.contains(program); }
  /// With each file as it is now. Throws InputError for one that is damaged or does not fit.
  PolicySeats policy_seats(const MatchConfig& config) const;
  const Launch& launch(const std::string& program) const { return launches_.at(program); }
  const Hosting& hosting() const { return hosting_; }

 private:
  /// A program that is no snapshot stands for itself.
  Snapshot source_of(const AgentSpec& agent) const;
  /// The file that the engine reads for a source whose main file is a policy.
  std::filesystem::path policy_file(const std::filesystem::path& original, const Snapshot& source) const;
  void require_sandbox(const MatchHooks& hooks);
  Job job_for(const Snapshot& source, const MatchHooks& hooks);
  Job folder_job(const Snapshot& source, const MatchHooks& hooks);
  Job script_job(const std::filesystem::path& file, const MatchHooks& hooks);
  Job shell_job(const std::string& line, const Snapshot& source, const MatchHooks& hooks);
  /// The program that the first word of a plain line runs.
  std::filesystem::path executable_for(const std::string& word, const Snapshot& source) const;
  void run_build(const Snapshot& source, const MatchHooks& hooks);
  const Interpreter& interpreter(Language language, const MatchHooks& hooks);
  /// Null if the machine has none.
  const Interpreter* any_interpreter(Language language, const MatchHooks& hooks);
  /// The name under which the program finds one of its own files.
  std::filesystem::path as_seen(const std::filesystem::path& original, const Snapshot& source) const;

  const Registry* registry_;
  Hosting hosting_;
  bool sandbox_works_ = false;
  std::map<std::string, Snapshot> snapshots_;
  std::map<Language, Interpreter> interpreters_;
  std::map<std::string, Launch> launches_;
  std::map<std::string, std::filesystem::path> policies_;
  std::set<std::string> onnx_models_;
};

}  // namespace holmgang
