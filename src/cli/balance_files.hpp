#pragma once

#include "cli/command.hpp"
#include "lab/balance/presets.hpp"

namespace holmgang::cli {

/// What `balance -o` writes. Without that flag, nothing.
class BalanceFiles {
 public:
  /// Throws InputError for bad `--names`.
  BalanceFiles(const Invocation& invocation, const lab::balancing::Request& request);

  /// Makes the folder. Throws InputError if a file could not be written, or would replace a user's own.
  void prepare() const;
  /// Gives an answer that missed its target other files, if it would replace one that did not.
  void spare_reached(const lab::balancing::Findings& findings);
  /// Names each answer's files in its row of the summary's `results`.
  void add_to(Value& summary) const;
  /// `match` has the settings that were given.
  void write(const lab::balancing::Request& request, const MatchSpec& match,
             const lab::balancing::Findings& findings, const Value& summary) const;
  /// Lists the files, and shows how to play the first answer.
  void print(const lab::balancing::Request& request) const;

 private:
  std::vector<std::filesystem::path> toml_files() const;
  /// Whether the start of a file has the command that made it, after `before`.
  bool has_command(std::string_view head, std::string_view before) const;
  bool is_own_toml(std::string_view head) const;

  const Invocation& invocation_;
  std::filesystem::path folder_;
  std::vector<std::string> names_;                ///< By target.
  std::vector<lab::balancing::RungFiles> rungs_;  ///< Likewise.
};

/// The command that gives the same results: with the seed, and without the flags that have no bearing.
std::string balance_command_line(const Invocation& invocation, Seed seed);

}  // namespace holmgang::cli
