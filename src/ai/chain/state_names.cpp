#include "ai/chain/state_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "holmgang/core/error.hpp"
#include "holmgang/core/limits.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::ai {

std::string state_name(std::string_view text) { return printable(trimmed(normalised(std::string(text)))); }

void check_state_count(std::size_t count) {
  if (count > limits::chain_states)
    throw InputError(fmt::format("a chain may have {} states at most", limits::chain_states));
}

void check_state_names(std::span<const std::string> names) {
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (name.empty()) throw InputError(fmt::format("state {} has no name", seen.size() + 1));
    if (!seen.insert(name).second) throw InputError("two states are named " + in_quotes(name));
  }
}

int find_state(std::span<const std::string> names, std::string_view name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    const auto matches = [lower = lower_case(name)](const std::string& other) {
      return lower_case(other) == lower;
    };
    if (std::ranges::count_if(names, matches) != 1) {
      const bool is_ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
      throw InputError(unknown_name("state", name, names) +
                       (is_ascii ? "" : "; letters beyond A to Z must agree in case"));
    }
    found = std::ranges::find_if(names, matches);
  }
  return static_cast<int>(found - names.begin());
}

}  // namespace holmgang::ai
