#pragma once

#include <boost/container/flat_map.hpp>
#include <cstdint>
#include <deque>
#include <vector>

namespace holmgang::lab {

/// Something for each two agents that met, by their small numbers. It takes little more room than its
/// entries, of which a round robin may have millions.
template <class Entry>
class PairTable {
 public:
  /// Makes the entry if there is none.
  Entry& at(std::size_t a, std::size_t b) {
    if (a >= rows_.size()) rows_.resize(a + 1);
    const auto [place, is_new] =
        rows_[a].try_emplace(static_cast<std::uint32_t>(b), static_cast<std::uint32_t>(size()));
    return is_new ? entries_.emplace_back() : entries_[place->second];
  }

  const Entry* find(std::size_t a, std::size_t b) const {
    if (a >= rows_.size()) return nullptr;
    const auto found = rows_[a].find(static_cast<std::uint32_t>(b));
    return found == rows_[a].end() ? nullptr : &entries_[found->second];
  }

  std::size_t size() const { return entries_.size(); }

  /// Calls `visit(b, entry)` in order of `b`.
  void for_each_with(std::size_t a, const auto& visit) const {
    if (a >= rows_.size()) return;
    for (const auto& [b, place] : rows_[a]) visit(std::size_t{b}, entries_[place]);
  }

  /// Calls `visit(a, b, entry)` in order of `a`, and then of `b`.
  void for_each(const auto& visit) const {
    for (std::size_t a = 0; a < rows_.size(); ++a)
      for_each_with(a, [&](std::size_t b, const Entry& entry) { visit(a, b, entry); });
  }

 private:
  /// The entries lie apart from the sorted rows, which are then quick to insert into, and waste little as
  /// they grow.
  std::vector<boost::container::flat_map<std::uint32_t, std::uint32_t>> rows_;
  std::deque<Entry> entries_;
};

}  // namespace holmgang::lab
