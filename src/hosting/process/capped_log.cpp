#include "hosting/process/capped_log.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

constexpr std::size_t half_log = std::size_t{1} << 19U;

std::string_view last_bytes(std::string_view text, std::size_t count) {
  return text.substr(text.size() - std::min(text.size(), count));
}

}  // namespace

void CappedLog::append(std::string_view bytes) {
  length_ += bytes.size();
  const std::string_view early = bytes.substr(0, half_log - head_.size());
  head_ += early;
  tail_ += bytes.substr(early.size());
  if (tail_.size() > 2 * half_log) tail_.erase(0, tail_.size() - half_log);
}

std::string CappedLog::text() const {
  if (length_ <= 2 * half_log) return head_ + std::string(last_bytes(tail_, half_log));
  return fmt::format("{}\n[{} bytes left out]\n{}", head_, length_ - 2 * half_log,
                     last_bytes(tail_, half_log));
}

std::string CappedLog::ending() const {
  constexpr std::size_t most_lines = 30;
  const std::string whole = text();
  std::vector<std::string> lines;
  for (const std::string_view line : split(last_bytes(whole, 4096), '\n'))
    lines.push_back(printable_line(line));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  const auto shown = static_cast<std::ptrdiff_t>(std::min(lines.size(), most_lines));
  return fmt::format("{}", fmt::join(lines.end() - shown, lines.end(), "\n"));
}

}  // namespace holmgang
