#pragma once

// Comes before each of Recast's and Detour's sources. They sort holes, diagonals and bounding boxes with many
// ties, whose order reaches matches. glibc's qsort keeps ties in order, but promises nothing.
#include <stdlib.h>

#include <cstdlib>

namespace holmgang {
void stable_qsort(void* items, std::size_t count, std::size_t size, int (*compare)(const void*, const void*));
}

#define qsort holmgang::stable_qsort
