#include "lab/report/json_stream.hpp"

#include <utility>

namespace holmgang::lab {

std::string JsonStream::line_break() const {
  return style_ == JsonStyle::indented ? "\n" + std::string(2 * closers_.size(), ' ') : "";
}

void JsonStream::start_item() {
  if (std::exchange(follows_key_, false) || closers_.empty()) return;
  sink_((std::exchange(is_empty_, false) ? "" : ",") + line_break());
}

void JsonStream::begin(char opener, char closer) {
  start_item();
  sink_({&opener, 1});
  closers_ += closer;
  is_empty_ = true;
}

void JsonStream::end() {
  const char closer = closers_.back();
  closers_.pop_back();
  sink_((std::exchange(is_empty_, false) ? "" : line_break()) + closer);
}

JsonStream& JsonStream::key(const std::string& name) {
  start_item();
  sink_(to_json(name) + (style_ == JsonStyle::indented ? ": " : ":"));
  follows_key_ = true;
  return *this;
}

void JsonStream::value(const Value& value) {
  start_item();
  const std::string json = to_json(value, style_), new_line = line_break();
  std::string indented;
  std::size_t done = 0;
  for (std::size_t end = 0; (end = json.find('\n', done)) != std::string::npos; done = end + 1)
    indented.append(json, done, end - done).append(new_line);
  sink_(indented.append(json, done));
}

void JsonStream::members(const Value& object) {
  for (const Value::Member& member : object.object()) key(member.key).value(member.value);
}

}  // namespace holmgang::lab
