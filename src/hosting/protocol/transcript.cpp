#include "hosting/protocol/transcript.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace holmgang {
namespace {

using HeldLines = std::deque<std::string>;

constexpr std::size_t most_held_lines = 200;
constexpr std::size_t most_last_words = 20;
constexpr std::string_view python_opening = "Traceback (most recent call last):";

/// The index of the first line with one of these beginnings, or else the number of lines.
std::size_t first_starting_with(const HeldLines& lines, std::initializer_list<std::string_view> beginnings) {
  const auto found = std::ranges::find_if(lines, [&](const std::string& line) {
    return std::ranges::any_of(beginnings, [&](std::string_view one) { return line.starts_with(one); });
  });
  return found - lines.begin();
}

/// Of the last exception and those that led to it. Earlier ones were caught, and printed on purpose.
std::size_t start_of_python_chain(const HeldLines& lines) {
  std::size_t start = lines.size();
  for (std::size_t i = lines.size(); i-- > 0;) {
    if (lines[i] != python_opening) continue;
    start = i;
    if (i < 2 || !(lines[i - 2].starts_with("During handling of the above exception") ||
                   lines[i - 2].starts_with("The above exception was the direct cause")))
      break;
  }
  return start;
}

/// Knows those of Python and its faulthandler, C++, Rust, Go, Java and Node, and the SDKs' own last words.
/// The number of lines if there is none.
std::size_t start_of_traceback(const HeldLines& lines) {
  const std::size_t none = lines.size();
  const std::size_t fatal = first_starting_with(
      lines, {"Fatal Python error: ", "Current thread 0x", "Thread 0x", "  + Exception Group Traceback",
              "terminate called ", "thread 'main' ", "panic: ", "Exception in thread \""});
  if (fatal != none) return fatal;
  if (const std::size_t chain = start_of_python_chain(lines); chain != none) return chain;
  // A syntax error has no opening, and a very deep stack has lost it.
  if (const std::size_t frame = first_starting_with(lines, {"  File \""}); frame != none) return frame;
  if (const std::size_t frame = first_starting_with(lines, {"    at "}); frame != none)
    return frame - std::min<std::size_t>(frame, 1);
  return none > 0 && lines.back().starts_with("error: ") ? none - 1 : none;
}

}  // namespace

void Transcript::hear(std::string_view bytes) {
  // A little more than is kept, so that the journal sees whole characters, and that the line was cut.
  constexpr std::size_t longest_held = longest_journal_text + 8;
  while (!bytes.empty()) {
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    unfinished_ += bytes.substr(0, std::min(end, longest_held - unfinished_.size()));
    if (end == bytes.size()) return;
    end_line();
    bytes.remove_prefix(end + 1);
  }
}

void Transcript::end_line() {
  // Python starts a traceback in the middle of a line that was left unfinished.
  if (const std::size_t start = unfinished_.size() - python_opening.size();
      unfinished_.ends_with(python_opening) && start > 0 && !unfinished_.starts_with("  ")) {
    held_.push_back(unfinished_.substr(0, start));
    unfinished_.erase(0, start);
  }
  held_.push_back(std::exchange(unfinished_, {}));
  if (held_.size() > most_held_lines) enter(held_.size() - most_held_lines);
}

void Transcript::enter(std::size_t lines) {
  for (; lines > 0; --lines) {
    journal_.print(held_.front());
    held_.pop_front();
  }
}

void Transcript::flush() {
  if (!unfinished_.empty()) end_line();
  enter(held_.size());
}

void Transcript::flush_up_to_traceback() { enter(start_of_traceback(held_)); }

std::string Transcript::take_traceback() {
  if (!unfinished_.empty()) end_line();
  const std::size_t prints = start_of_traceback(held_);
  const std::size_t last_words = std::min(prints, most_last_words);
  enter(prints - last_words);
  for (std::size_t i = 0; i < last_words; ++i) {
    journal_.print_last_words(held_.front());
    held_.pop_front();
  }
  std::string traceback = fmt::format("{}", fmt::join(std::exchange(held_, {}), "\n"));
  // Both ends matter: languages differ in which of them names the error.
  constexpr std::string_view gap = "\n...\n";
  if (traceback.size() > longest_traceback) {
    const std::size_t kept = (longest_traceback - gap.size()) / 2;
    traceback.replace(kept, traceback.size() - 2 * kept, gap);
  }
  return traceback;
}

}  // namespace holmgang
