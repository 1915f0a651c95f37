#pragma once

#include <boost/container/flat_map.hpp>
#include <cstdint>
#include <vector>

namespace holmgang::lab {

/// Something for each two agents that met, by their small numbers. It takes little more room than its
/// entries, of which a round robin may have millions.
template <class Entry>
class PairTable {
 public:
  /// Makes the entry if there is none. The reference lasts until the next call.
  Entry& at(std::size_t a, std::size_t b) {
    if (a >= rows_.size()) rows_.resize(a + 1);
    return rows_[a][static_cast<std::uint32_t>(b)];
  }

  const Entry* find(std::size_t a, std::size_t b) const {
    if (a >= rows_.size()) return nullptr;
    const auto found = rows_[a].find(static_cast<std::uint32_t>(b));
    return found == rows_[a].end() ? nullptr : &found->second;
  }

  std::size_t size() const {
    std::size_t entries = 0;
    for (const auto& row : rows_) entries += row.size();
    return entries;
  }

  /// Calls `visit(a, b, entry)` in order of `a`, and then of `b`.
  void for_each(const auto& visit) const {
    for (std::size_t a = 0; a < rows_.size(); ++a) {
      for (const auto& [b, entry] : rows_[a]) visit(a, std::size_t{b}, entry);
    }
  }

 private:
  std::vector<boost::container::flat_map<std::uint32_t, Entry>> rows_;
};

}  // namespace holmgang::lab
