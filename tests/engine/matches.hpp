#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <string>

#include "holmgang/engine/match.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {

/// GoogleTest finds this by its name.
inline void PrintTo(const Value& value, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << to_json(value);
}

namespace test {

/// The built-ins and the game of truffles.
Registry all_games();

/// Truffles, with one agent in every seat. An empty name makes the seats external.
MatchPlan truffle_plan(const std::string& agent = "sniffer", Seed seed = 1);

/// On the game's default map, 100 m wide.
Match start(const Registry& registry, const MatchPlan& plan);

void step(Match& match, int ticks);
void finish(Match& match);

inline Value result_of(const Match& match) { return to_value(ref_to(match.result())); }

}  // namespace test
}  // namespace holmgang
