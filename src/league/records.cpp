#include "league/records.hpp"

#include <algorithm>

namespace holmgang::league {

const Entry* Overview::entry(EntrantId id) const {
  const auto found = std::ranges::find(roll, id, &Entry::id);
  return found == roll.end() ? nullptr : &*found;
}

}  // namespace holmgang::league
