#include "cli/fault_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/output.hpp"
#include "engine/seating.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {
namespace {

/// Empty if there were none.
std::string faults_in_words(const PlayerResult& player) {
  const auto& [timeouts, invalid_actions, crashed] = player.faults;
  std::vector<std::string> parts;
  if (crashed) parts.push_back("crashed: " + player.error);
  if (timeouts > 0) parts.push_back("timed out in " + counted(timeouts, "turn"));
  if (crashed) {
    if (invalid_actions > 0) parts.push_back("sent " + counted(invalid_actions, "invalid action"));
  } else if (invalid_actions > 0) {
    parts.push_back(
        fmt::format("sent {}; the first: {}", counted(invalid_actions, "invalid action"), player.error));
  } else if (!player.error.empty()) {
    parts.push_back("did not end well: " + player.error);
  }
  return fmt::format("{}", fmt::join(parts, crashed ? "; it also " : ", and "));
}

bool shows_log(const PlayerResult& player) {
  return player.faults.crashed || (player.faults.invalid_actions == 0 && !player.error.empty());
}

std::string last_line(const PlayerResult& player) {
  return shows_log(player) ? player.log.substr(player.log.rfind('\n') + 1) : "";
}

}  // namespace

void warn_of_faults(const MatchResult& result) {
  // A team of one agent usually fails in one way, which is said once.
  struct Warning {
    std::vector<Seat> seats;
    const PlayerResult* first;
    std::string text;
  };
  std::vector<Warning> warnings;
  for (const TeamResult& team : result.teams) {
    for (const PlayerResult& player : team.players) {
      const std::string text = faults_in_words(player);
      const auto same = std::ranges::find_if(warnings, [&](const Warning& earlier) {
        return earlier.text == text && earlier.first->agent == player.agent &&
               last_line(*earlier.first) == last_line(player);
      });
      if (same != warnings.end()) {
        same->seats.push_back(player.seat);
      } else if (!text.empty()) {
        warnings.push_back({{player.seat}, &player, text});
      }
    }
  }
  for (const auto& [seats, first, text] : warnings) {
    fmt::print(stderr, "warning: {} ({}) {}\n", seats_in_words(seats), printable(first->agent),
               printable(text));
    if (shows_log(*first)) print_log(stderr, first->log);
  }
}

void mention_unseen_logs(const MatchResult& result) {
  std::vector<Seat> seats;
  for (const TeamResult& team : result.teams) {
    for (const PlayerResult& player : team.players) {
      if (!player.log.empty() && !shows_log(player)) seats.push_back(player.seat);
    }
  }
  if (!seats.empty())
    fmt::print(stderr, "note: {} printed something; see it with --show-logs or --logs DIR\n",
               seats_in_words(seats));
}

}  // namespace holmgang::cli
