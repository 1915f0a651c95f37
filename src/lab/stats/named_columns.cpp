#include "lab/stats/named_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"
#include "lab/stats/result_cells.hpp"

namespace holmgang::lab {
namespace {

constexpr std::string_view layouts_to_give =
    "a, b and result; a, b and winner; a, b, score_a and score_b; or winner and loser";

}  // namespace

std::vector<NamedColumn> parse_columns(std::string_view text) {
  const std::vector<std::string> known(column_roles.begin(), column_roles.end());
  std::vector<NamedColumn> columns;
  std::set<std::string> roles, keys;
  for (const std::string_view part : split(text, ',')) {
    const std::size_t equals = part.find('=');
    if (equals == std::string_view::npos || trimmed(part.substr(equals + 1)).empty()) {
      throw InputError(fmt::format("{} is not ROLE=HEADING, as in a=Home; the roles are {}", in_quotes(part),
                                   layouts_to_give));
    }
    const auto& [role, heading] =
        columns.emplace_back(NamedColumn{std::string(trimmed(part.substr(0, equals))),
                                         normalised(std::string(trimmed(part.substr(equals + 1))))});
    if (std::ranges::find(known, role) == known.end()) throw InputError(unknown_name("role", role, known));
    if (!roles.insert(role).second) throw InputError(in_quotes(role) + " is given twice");
    if (role == "codes") parse_codes(heading);
    if (!keys.insert(word_key(heading)).second) throw InputError(in_quotes(heading) + " has two roles");
  }
  roles.erase("pair");
  const std::vector<std::set<std::string>> layouts{{"a", "b", "result"},
                                                   {"a", "b", "result", "result_b"},
                                                   {"a", "b", "winner"},
                                                   {"a", "b", "winner", "codes"},
                                                   {"a", "b", "score_a", "score_b"},
                                                   {"a", "b", "score_a", "score_b", "draw"},
                                                   {"winner", "loser"},
                                                   {"winner", "loser", "draw"}};
  if (std::ranges::find(layouts, roles) == layouts.end())
    throw InputError(fmt::format("give the roles {}", layouts_to_give));
  return columns;
}

std::string columns_text(const std::vector<NamedColumn>& columns) {
  std::string text;
  for (const auto& [role, heading] : columns)
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", role, heading);
  return text;
}

}  // namespace holmgang::lab
