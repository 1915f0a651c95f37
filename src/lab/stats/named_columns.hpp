#pragma once

#include <array>
#include <string>
#include <vector>

// Columns as a user names them, with `--columns`.
namespace holmgang::lab {

/// A heading, and what it is for: one of `column_roles`. For `codes` it is no heading, but the codes.
struct NamedColumn {
  std::string role, heading;
};
inline constexpr std::array column_roles{"a",      "b",     "result", "result_b", "score_a", "score_b",
                                         "winner", "loser", "draw",   "pair",     "codes"};

/// From "a=Home,b=Away,result=FT". Throws InputError unless the roles make up a layout.
std::vector<NamedColumn> parse_columns(std::string_view text);
/// As `parse_columns` takes them.
std::string columns_text(const std::vector<NamedColumn>& columns);

}  // namespace holmgang::lab
