#pragma once

#include "lab/card/card.hpp"

namespace holmgang::lab {

/// A `neutral` finding is neither good nor bad, or says that the matches show nothing.
enum class FindingKind : std::uint8_t { fault, weakness, strength, neutral };
constexpr auto names_of(FindingKind /*unused*/) {
  return std::array{"fault", "weakness", "strength", "neutral"};
}

struct Finding {
  FindingKind kind = FindingKind::neutral;
  std::string text;
  std::optional<CardMatch> example;  ///< Of a fault. Its error is no part of the text.
};

/// In plain words, in the order of their kinds. A difference is claimed only if its interval excludes zero.
std::vector<Finding> findings_of(const Card& card);

}  // namespace holmgang::lab
