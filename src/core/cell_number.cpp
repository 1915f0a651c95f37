#include "core/cell_number.hpp"

#include <algorithm>
#include <cmath>

#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

/// Spreadsheets put a no-break space, or a narrow one, before a percent sign.
std::string_view without_spaces(std::string_view text) {
  text = trimmed(text);
  for (const std::string_view space : {"\u00a0", "\u202f"}) {
    if (text.starts_with(space)) text.remove_prefix(space.size());
    if (text.ends_with(space)) text.remove_suffix(space.size());
  }
  return text;
}

std::optional<double> parse_with_either_mark(std::string_view text) {
  if (text.find(',') == std::string_view::npos) return parse_number(text);
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

/// Half a unit of the last digit of a valid number, or zero if that digit is not a decimal.
double rounding_of(std::string_view text) {
  const std::size_t exponent = std::min({text.find('e'), text.find('E'), text.size()});
  const std::size_t mark = std::min(text.find('.'), text.find(','));
  double decimals = mark < exponent ? static_cast<double>(exponent - mark - 1) : 0;
  if (exponent < text.size()) decimals -= parse_number(text.substr(exponent + 1)).value_or(0);
  return decimals > 0 ? 0.5 * std::pow(10.0, -decimals) : 0;
}

std::optional<CellNumber> percentage(std::string_view digits) {
  const std::optional<double> hundredths = parse_with_either_mark(digits);
  if (!hundredths) return std::nullopt;
  // Moving the decimal mark gives 0.7% the very bits of 0.007, which dividing does not.
  const double value = parse_with_either_mark(std::string(digits) + "e-2").value_or(*hundredths / 100);
  const double rounding = rounding_of(digits);
  return CellNumber{value, (rounding > 0 ? rounding : 0.5) / 100};
}

std::optional<CellNumber> fraction(std::string_view above, std::string_view below) {
  const std::optional<double> numerator = parse_with_either_mark(trimmed(above));
  const std::optional<double> denominator = parse_with_either_mark(trimmed(below));
  if (!numerator || !denominator || *denominator <= 0) return std::nullopt;
  const double value = *numerator / *denominator;
  return std::isfinite(value) ? std::optional(CellNumber{value}) : std::nullopt;
}

}  // namespace

std::optional<CellNumber> cell_number(std::string_view text) {
  text = without_spaces(text);
  if (text.ends_with('%')) return percentage(without_spaces(text.substr(0, text.size() - 1)));
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos)
    return fraction(text.substr(0, slash), text.substr(slash + 1));
  const std::optional<double> value = parse_with_either_mark(text);
  return value ? std::optional(CellNumber{*value, rounding_of(text)}) : std::nullopt;
}

std::string not_a_number(std::string_view text) {
  const bool only_digits_and_marks = text.find_first_not_of("0123456789.,+-% ") == std::string_view::npos;
  const auto marks = std::ranges::count(text, '.') + std::ranges::count(text, ',');
  return in_quotes(text) + (only_digits_and_marks && marks > 1
                                ? " is ambiguous; write one decimal mark and no thousands separators"
                                : " is not a number");
}

}  // namespace holmgang
