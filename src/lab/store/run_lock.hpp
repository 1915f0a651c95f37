#pragma once

#include <filesystem>

namespace holmgang::lab {

/// One run's claim on a database. It ends with the process, however that ends, and does not hinder readers.
/// Close the database first: closing any descriptor of a file drops the locks that SQLite holds on it.
class RunLock {
 public:
  /// Makes the file if there is none. Throws InputError if it cannot be written, and with the `refusal` if
  /// another run has it.
  RunLock(const std::filesystem::path& path, const std::string& refusal);
  RunLock(const RunLock&) = delete;
  RunLock& operator=(const RunLock&) = delete;
  ~RunLock();

  bool made_the_file() const { return made_the_file_; }

 private:
  bool made_the_file_ = false;
  int descriptor_ = -1;
};

}  // namespace holmgang::lab
