#include "cli/chain_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output.hpp"
#include "core/cell_number.hpp"
#include "holmgang/core/files.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang::cli {

Argument chain_argument() {
  return {"CSV", "", "A transition matrix, with or without state names", Count::one};
}
Argument start_flag() { return {"--start", "STATE", "By default the first state"}; }

ai::MarkovChain chain_from(const Invocation& invocation) {
  std::vector<std::string> warnings;
  ai::MarkovChain chain = ai::MarkovChain::load(invocation.text("CSV"), &warnings);
  constexpr std::size_t most_shown = 5;
  for (std::size_t i = 0; i < std::min(warnings.size(), most_shown); ++i) print_warning(warnings[i]);
  if (warnings.size() > most_shown)
    print_warning(fmt::format("{} rows in all were rescaled", warnings.size()));
  return chain;
}

void check_chain_output(const std::string& file) {
  check_writable_as(file, "a chain", [&](std::string_view /*head*/) {
    try {
      ai::MarkovChain::load(file);
      return true;
    } catch (const InputError&) {
      return false;
    }
  });
}

int state_from(const Invocation& invocation, const std::string& flag, const ai::MarkovChain& chain) {
  return invocation.has(flag) ? with_place(flag, [&] { return chain.state(invocation.text(flag)); }) : 0;
}

double share_from(const Invocation& invocation, const std::string& flag) {
  const std::optional<CellNumber> number = cell_number(invocation.text(flag));
  if (!number || number->value < 0 || number->value > 1) {
    throw InputError(fmt::format("{}: expected a number from 0 to 1, such as 0.4 or 40%, not {}", flag,
                                 in_quotes(invocation.text(flag))));
  }
  return number->value;
}

std::string six_decimals(double number) {
  return number < 1e12 ? fmt::format("{:.6f}", number + 0.0) : fmt::format("{:.6e}", number);
}

std::string interval_text(const ai::Estimate& estimate) {
  return six_decimals(estimate.low) + " to " + six_decimals(estimate.high);
}

Value estimate_json(const ai::Estimate& estimate) {
  return Value::Object{{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

Value number_or_null(std::optional<double> number) { return number ? Value(*number) : Value(); }

}  // namespace holmgang::cli
