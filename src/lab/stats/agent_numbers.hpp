#pragma once

#include "lab/stats/ratings.hpp"

namespace holmgang::lab {

/// Small numbers for names, for a reader that holds many matches back until it knows their pairs.
class AgentNumbers {
 public:
  /// Throws InputError for one agent too many.
  std::uint16_t number_of(std::string_view name) {
    if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
    check_rated_agents(names_.size() + 1);
    names_.emplace_back(name);
    return numbers_.emplace(name, static_cast<std::uint16_t>(numbers_.size())).first->second;
  }

  const std::string& name_of(std::size_t number) const { return names_[number]; }

 private:
  std::map<std::string, std::uint16_t, std::less<>> numbers_;
  std::vector<std::string> names_;
};

}  // namespace holmgang::lab
