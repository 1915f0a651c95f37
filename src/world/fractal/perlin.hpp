#pragma once

namespace holmgang {

/// Perlin's improved noise (2002): from about -1 to 1, and 0 at whole coordinates. These must fit in 63 bits.
double improved_noise(double x, double y, double z);

}  // namespace holmgang
