#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>

namespace holmgang {

/// Seats count from 0, team by team.
using Seat = int;

/// Whether an order was accepted, and if not, why.
class Verdict {
 public:
  static Verdict accepted() { return {}; }
  static Verdict refused(std::string reason) {
    Verdict verdict;
    verdict.accepted_ = false;
    verdict.reason_ = std::move(reason);
    return verdict;
  }

  explicit operator bool() const { return accepted_; }
  /// Empty if accepted.
  const std::string& reason() const { return reason_; }

 private:
  bool accepted_ = true;
  std::string reason_;
};

/// Costly sensors are computed only for those who ask for them.
enum class Sensors : std::uint8_t { cheap, all };
constexpr auto names_of(Sensors /*unused*/) { return std::array{"cheap", "all"}; }

}  // namespace holmgang
