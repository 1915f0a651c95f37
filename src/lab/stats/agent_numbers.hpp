#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace holmgang::lab {

/// The intervals take the inverse of a matrix of this side.
inline constexpr std::size_t most_rated_agents = 2000;

/// Throws InputError if so many agents cannot be rated.
void check_rated_agents(std::size_t agents);

/// Small numbers for names, in the order in which they come.
class AgentNumbers {
 public:
  /// Throws InputError for one agent too many.
  std::uint16_t number_of(std::string_view name) {
    if (const std::optional<std::uint16_t> known = find(name)) return *known;
    check_rated_agents(names_.size() + 1);
    names_.emplace_back(name);
    return numbers_.emplace(name, static_cast<std::uint16_t>(numbers_.size())).first->second;
  }

  std::optional<std::uint16_t> find(std::string_view name) const {
    const auto known = numbers_.find(name);
    return known == numbers_.end() ? std::nullopt : std::optional(known->second);
  }

  const std::string& name_of(std::size_t number) const { return names_[number]; }
  const std::vector<std::string>& names() const { return names_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::unordered_map<std::string, std::uint16_t, Hash, std::equal_to<>> numbers_;
  std::vector<std::string> names_;
};

}  // namespace holmgang::lab
