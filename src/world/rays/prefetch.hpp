#pragma once

#include <algorithm>
#include <vector>

namespace holmgang {

/// Starts to bring the items from `first` to `last`, both included, into the cache. GCC would drop a call
/// that was not inlined, since it has no effect.
template <class Item, class... More>
[[gnu::always_inline]] inline void prefetch(int first, int last, const std::vector<Item>& column,
                                            const More&... more) {
  constexpr int in_a_line = 64 / sizeof(Item);
  for (int next = first; next < last + in_a_line; next += in_a_line) {
    const int item = std::min(next, last);
    __builtin_prefetch(column.data() + item);
    (__builtin_prefetch(more.data() + item), ...);
  }
}

}  // namespace holmgang
