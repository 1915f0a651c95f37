#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace holmgang::cli {

/// Holds output of any size until it is whole. A command that reads a database prints through one after
/// closing the database, since a pager that waits would otherwise hold up a running tournament.
class Spool {
 public:
  /// Throws std::system_error if a temporary file is needed and cannot be written.
  void write(std::string_view text);
  /// To standard output, with a line end.
  void print();

 private:
  void spill();

  std::string held_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace holmgang::cli
