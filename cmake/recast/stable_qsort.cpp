#include "stable_qsort.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace holmgang {

void stable_qsort(void* items, std::size_t count, std::size_t size,
                  int (*compare)(const void*, const void*)) {
  auto* const bytes = static_cast<unsigned char*>(items);
  const std::vector<unsigned char> unsorted(bytes, bytes + count * size);
  std::vector<const unsigned char*> order(count);
  for (std::size_t i = 0; i < count; ++i) order[i] = &unsorted[i * size];
  std::stable_sort(order.begin(), order.end(),
                   [&](const void* a, const void* b) { return compare(a, b) < 0; });
  for (std::size_t i = 0; i < count; ++i) std::memcpy(bytes + i * size, order[i], size);
}

}  // namespace holmgang
