#pragma once

#include <cstdint>
#include <vector>

// What the platform assumes of every game, as checks that know no game.
namespace holmgang::conformance {

class Harness;

/// The optional part of a game without which a check is skipped.
enum class Needs : std::uint8_t { nothing, bots, encoder };

struct Check {
  const char* name;
  const char* claim;
  const char* usual_cause;  ///< Of a failure.
  void (*run)(Harness&);
  Needs needs = Needs::nothing;
};

std::vector<Check> determinism_checks();
std::vector<Check> play_checks();
std::vector<Check> leak_checks();
std::vector<Check> encoder_checks();
std::vector<Check> task_checks();
std::vector<Check> card_checks();

}  // namespace holmgang::conformance
