#include "server/http/exchange.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "holmgang/core/text.hpp"
#include "holmgang/core/value.hpp"

namespace holmgang::server {
namespace {

std::string decoded_part(std::string_view text) {
  if (std::optional<std::string> decoded = percent_decoded(text)) return std::move(*decoded);
  throw InputError("the address has a broken % escape");
}

}  // namespace

std::optional<std::string> percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      const auto [end, error] = std::from_chars(digits.begin(), digits.end(), byte, 16);
      if (error != std::errc() || end != digits.begin() + 2) return std::nullopt;
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = std::isalnum(byte) != 0 || c == '.' || c == '-' || c == '_';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

void Request::set_target(std::string_view target) {
  if (!target.starts_with('/')) throw InputError("the address must start with /");
  const std::size_t mark = std::min(target.find('?'), target.size());
  for (const std::string_view segment : split(target.substr(0, mark), '/')) {
    if (!segment.empty()) path.push_back(decoded_part(segment));
  }
  for (const std::string_view pair : split(target.substr(std::min(mark + 1, target.size())), '&')) {
    if (const std::size_t equals = pair.find('='); equals != std::string_view::npos)
      query[decoded_part(pair.substr(0, equals))] = decoded_part(pair.substr(equals + 1));
  }
}

bool Request::is_at(std::string_view pattern) const {
  if (pattern.empty()) return path.empty();
  const auto fits = [](std::string_view wanted, const std::string& given) {
    return wanted == "*" || wanted == given;
  };
  return std::ranges::equal(split(pattern, '/'), path, fits);
}

Reply Reply::failure(int status, const std::string& message, const std::string& details) {
  return {.status = status, .body = to_json(Value::Object{{"error", message}, {"details", details}})};
}

}  // namespace holmgang::server
