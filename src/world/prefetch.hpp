#pragma once

#include <algorithm>
#include <vector>

namespace holmgang {

/// Starts to bring the address into the cache.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  // GCC takes a function that only prefetches to have no effect, and drops the calls to it.
  __asm__ volatile("");
}

/// The same for the items from `first` to `last`, both included, of columns whose items have one size.
template <class Item, class... More>
inline void prefetch(int first, int last, const std::vector<Item>& column, const More&... more) {
  constexpr int in_a_line = 64 / sizeof(Item);
  for (int next = first; next < last + in_a_line; next += in_a_line) {
    const int item = std::min(next, last);
    prefetch(column.data() + item);
    (prefetch(more.data() + item), ...);
  }
}

}  // namespace holmgang
