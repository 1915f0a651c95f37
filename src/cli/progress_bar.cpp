#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "holmgang/core/text.hpp"

namespace holmgang::cli {

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(std::int64_t done, std::int64_t total, const std::string& note) {
  if (!on_terminal_ || total <= 0) return;
  const Clock::time_point now = Clock::now();
  if (done_at_start_ < 0) {
    done_at_start_ = done;
    start_ = now;
  }
  if (drawn_ && now - last_drawn_ < std::chrono::milliseconds(100)) return;

  constexpr std::int64_t width = 24;
  const std::int64_t filled = std::min(width, width * done / total);
  std::string line = fmt::format("[{:<{}}] {}/{}", std::string(filled, '#'), width, done, total);
  if (done > done_at_start_) {
    const double pace =
        std::chrono::duration<double>(now - start_).count() / static_cast<double>(done - done_at_start_);
    line += fmt::format("  {} left",
                        duration_text(pace * static_cast<double>(std::max<std::int64_t>(total - done, 0))));
  }
  // With wrapping off, a narrow terminal cuts the line short and the next one still replaces it.
  std::fprintf(stderr, "\r\x1b[?7l%s  %s\x1b[K\x1b[?7h", line.c_str(), printable(note).c_str());
  drawn_ = true;
  last_drawn_ = now;
}

void ProgressBar::erase() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
  drawn_ = false;
}

std::string duration_text(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace holmgang::cli
