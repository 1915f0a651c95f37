#pragma once

#include <optional>
#include <string>

#include "hosting/process/child_process.hpp"

namespace holmgang {

/// Lines to and from a program, in bounded memory and without ever blocking.
class LineChannel {
 public:
  LineChannel(ChildProcess& child, std::size_t longest_line) : child_(child), longest_line_(longest_line) {}

  /// Append whole lines here, then `flush`.
  std::string& outbox() { return outbox_; }
  void flush();
  /// The program's stdin is closed once all has been sent.
  void close_when_sent();
  std::size_t unsent() const { return outbox_.size() - sent_; }

  /// Reads once, unless a line is waiting already. False if that brought nothing.
  bool receive();
  bool has_line() const { return line_end_ != std::string::npos; }
  /// Valid until the next `receive`.
  std::optional<std::string_view> take_line();
  /// Whether the coming line is over the limit, finished or not.
  bool overlong() const;
  bool has_unfinished_line() const { return !has_line() && taken_ < inbox_.size(); }

 private:
  ChildProcess& child_;
  std::size_t longest_line_;
  std::string outbox_, inbox_;
  std::size_t sent_ = 0;
  std::size_t taken_ = 0;
  std::size_t line_end_ = std::string::npos;
  bool closing_ = false;
};

}  // namespace holmgang
