#pragma once

#include <map>

#include "hosting/programs/interpreters.hpp"
#include "hosting/programs/manifest.hpp"
#include "hosting/programs/sandbox.hpp"

namespace holmgang {

/// Turns what users name as agents into what to start. Each is looked up, and built, once.
class Programs {
 public:
  /// Throws InputError for a value out of range.
  explicit Programs(Hosting hosting);

  /// Readies the programs of all seats. Throws InputError naming all that are missing or fail to build, and
  /// for a sandbox that cannot be had.
  void prepare(const MatchConfig& config, const MatchHooks& hooks);
  /// By program.
  using Failures = std::map<std::string, InputError>;
  /// The same, but it throws only for the sandbox.
  Failures prepare_what_can_be(const MatchConfig& config, const MatchHooks& hooks);
  /// Of a program that has been prepared.
  const Launch& launch(const std::string& program) const { return launches_.at(program); }
  const Hosting& hosting() const { return hosting_; }

 private:
  Job job_for(const std::string& program, const MatchHooks& hooks);
  Job script_job(const std::filesystem::path& file, const MatchHooks& hooks);
  Job shell_job(const std::string& line, const std::filesystem::path& folder, const MatchHooks& hooks);
  void build(const std::string& line, const std::filesystem::path& folder, const MatchHooks& hooks);
  const Interpreter& interpreter(Language language, const MatchHooks& hooks);

  Hosting hosting_;
  std::map<Language, Interpreter> interpreters_;
  std::map<std::string, Launch> launches_;
};

}  // namespace holmgang
