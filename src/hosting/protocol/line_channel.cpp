#include "hosting/protocol/line_channel.hpp"

#include <utility>

namespace holmgang {

void LineChannel::flush() {
  if (unsent() > 0) sent_ += child_.write(std::string_view(outbox_).substr(sent_));
  if (sent_ >= unsent()) outbox_.erase(0, std::exchange(sent_, 0));
  if (closing_ && unsent() == 0) child_.close_input();
}

void LineChannel::close_when_sent() {
  closing_ = true;
  flush();
}

bool LineChannel::receive() {
  if (has_line() || overlong()) return true;
  inbox_.erase(0, std::exchange(taken_, 0));
  const std::size_t searched = inbox_.size();
  if (!child_.read(ChildProcess::Stream::output, inbox_)) return false;
  line_end_ = inbox_.find('\n', searched);
  return true;
}

std::optional<std::string_view> LineChannel::take_line() {
  if (!has_line() || overlong()) return std::nullopt;
  const std::string_view line = std::string_view(inbox_).substr(taken_, line_end_ - taken_);
  taken_ = line_end_ + 1;
  line_end_ = inbox_.find('\n', taken_);
  return line;
}

bool LineChannel::overlong() const {
  return (has_line() ? line_end_ : inbox_.size()) - taken_ > longest_line_;
}

}  // namespace holmgang
