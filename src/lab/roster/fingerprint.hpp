#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "holmgang/engine/config.hpp"

namespace holmgang::lab {

/// What an agent consists of, wherever it lies and whatever it is called.
struct Fingerprint {
  std::string hash;
  Value files = Value::Object{};  ///< The hash of each file that went into it.
};

struct FingerprintScope {
  std::filesystem::path database;  ///< It is never opened, since closing it would drop SQLite's locks.
  /// The registered agents whose code is the user's own. For them the running executable counts.
  std::vector<std::string> compiled_in;
};

/// Covers the parameters and seat options; a script and the code beside it that it imports; a folder without
/// its caches and build products; and the files that a command line or a parameter names.
Fingerprint fingerprint_of(const SeatConfig& seat, const FingerprintScope& scope = {});

/// The files that were added, removed or changed.
std::vector<std::string> differing_files(const Value& before, const Value& after);

}  // namespace holmgang::lab
