#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "holmgang/ai/estimate.hpp"
#include "holmgang/ai/markov_chain.hpp"

// What the chain commands share.
namespace holmgang::cli {

Argument chain_argument();
Argument start_flag();

/// Reads the chain, and warns if rows were rescaled.
ai::MarkovChain chain_from(const Invocation& invocation);
/// Throws InputError unless a chain can be written there, in place of nothing but another.
void check_chain_output(const std::string& file);
/// The state that `flag` names, or else the first.
int state_from(const Invocation& invocation, const std::string& flag, const ai::MarkovChain& chain);
/// Throws InputError unless `flag` gives a number from 0 to 1, which may be a percentage or a fraction.
double share_from(const Invocation& invocation, const std::string& flag);

std::string six_decimals(double number);
/// "low to high"
std::string interval_text(const ai::Estimate& estimate);

/// `{value, low, high}`
Value estimate_json(const ai::Estimate& estimate);
Value number_or_null(std::optional<double> number);

template <class Items>
Value list_json(const Items& items) {
  return Value::List(items.begin(), items.end());
}

}  // namespace holmgang::cli
