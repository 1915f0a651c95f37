#include "world/import/raw_reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "world/import/formats.hpp"

namespace holmgang {
namespace {

constexpr std::size_t fewest_samples_to_judge = 64;

/// Leaves out NaN.
struct SampleMean {
  double sum = 0, count = 0;

  void add(double value) {
    if (std::isnan(value)) return;
    sum += value;
    ++count;
  }
  double get() const { return sum / std::max(1.0, count); }
};

enum class UsualMarkers : std::uint8_t { kept, skipped };

/// The mean square of the difference between neighbours, over that between any two samples, in the direction
/// where it is larger. It is about 1 for random numbers, and near 0 for terrain. NaN if all is level.
double raw_roughness(const RawReading& reading, UsualMarkers markers = UsualMarkers::kept) {
  SampleMean across;
  SampleMean down;
  SampleMean height;
  SampleMean square;
  double base = Heightmap::no_data;  // Keeps the sums small.
  std::vector<double> row(reading.width, Heightmap::no_data);
  for (std::size_t z = 0, end = reading.rows(); z < end; ++z) {
    for (std::size_t x = 0; x < reading.width; ++x) {
      double sample = reading[z * reading.width + x];
      if (markers == UsualMarkers::skipped && is_usual_marker(sample)) sample = Heightmap::no_data;
      if (std::isnan(base)) base = sample;
      if (x > 0) across.add((sample - row[x - 1]) * (sample - row[x - 1]));
      down.add((sample - row[x]) * (sample - row[x]));
      height.add(sample - base);
      square.add((sample - base) * (sample - base));
      row[x] = sample;
    }
  }
  const double variance = square.get() - height.get() * height.get();
  return variance > 0 ? std::max(across.get(), down.get()) / (2 * variance) : Heightmap::no_data;
}

/// Scattered voids do not make terrain rough.
double least_raw_roughness(const RawReading& reading) {
  return std::fmin(raw_roughness(reading), raw_roughness(reading, UsualMarkers::skipped));
}

}  // namespace

std::size_t bytes_of_sample(SampleType type) {
  using enum SampleType;
  if (type == uint8 || type == int8) return 1;
  if (type == uint16 || type == int16) return 2;
  return type == float64 ? 8 : 4;
}

float RawReading::operator[](std::size_t index) const {
  const std::size_t size = bytes_of_sample(type);
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < size; ++i)
    bits = bits * 256 +
           static_cast<unsigned char>(bytes[index * size + (order == ByteOrder::big ? i : size - 1 - i)]);
  switch (type) {
    case SampleType::int8:
      return static_cast<std::int8_t>(bits);
    case SampleType::int16:
      return static_cast<std::int16_t>(bits);
    case SampleType::int32:
      return static_cast<float>(static_cast<std::int32_t>(bits));
    case SampleType::float32:
      return height_or_no_data(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    case SampleType::float64:
      return height_or_no_data(std::bit_cast<double>(bits));
    default:
      return static_cast<float>(bits);
  }
}

std::vector<float> RawReading::samples() const {
  std::vector<float> all(size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = (*this)[i];
  return all;
}

RawReading RawReading::with_other_order() const {
  return {bytes, type, order == ByteOrder::big ? ByteOrder::little : ByteOrder::big, width};
}

RawReading RawReading::with_other_sign() const {
  using enum SampleType;
  for (const auto& [a, b] : {std::pair{uint8, int8}, {uint16, int16}, {uint32, int32}}) {
    if (type == a || type == b) return {bytes, type == a ? b : a, order, width};
  }
  return *this;
}

std::string RawReading::settings() const {
  return fmt::format("type={} width={}{}", name_of(type), width,
                     bytes_of_sample(type) == 1 ? "" : fmt::format(" byte_order={}", name_of(order)));
}

bool RawReading::fits_earth() const {
  for (std::size_t i = 0, end = size(); i < end; ++i) {
    const float sample = (*this)[i];
    if ((sample < -11'000 || sample > 9000) && !is_usual_marker(sample)) return false;
  }
  return true;
}

bool RawReading::is_random() const {
  const std::size_t count = size();
  std::size_t steps = 0;
  for (std::size_t i = 1; i < count; ++i) steps += (*this)[i] == (*this)[i - 1] ? 0 : 1;
  // Specks in a level sea are islets.
  return count >= fewest_samples_to_judge && steps * 100 > count && least_raw_roughness(*this) > 0.5;
}

std::optional<std::string> RawReading::noise() const {
  if (size() < fewest_samples_to_judge) return std::nullopt;
  const std::string cause = settings() + " gives noise in place of terrain";
  const double own = least_raw_roughness(*this);
  for (const RawReading& rival : {with_other_order(), RawReading{bytes, SampleType::uint8, order, width}}) {
    if (raw_roughness(rival) < std::min(own / 3, 0.5))
      return fmt::format("{}, and {} is far smoother", cause, rival.settings());
  }
  return is_random() ? std::optional(cause) : std::nullopt;
}

bool RawReading::wraps_around(double gentle) const {
  const RawReading other = with_other_sign();
  if (other.type == type || size() < fewest_samples_to_judge) return false;
  // The two signs differ only about the steps between the halves of the range.
  SampleMean agreed;
  SampleMean own;
  SampleMean others;
  const auto add_step = [&](std::size_t from, std::size_t to) {
    const float a = (*this)[from];
    const float b = (*this)[to];
    if ((a == other[from]) == (b == other[to])) return agreed.add(std::abs(a - b));
    own.add(std::abs(a - b));
    others.add(std::abs(other[from] - other[to]));
  };
  for (std::size_t i = 0, end = size(); i < end; ++i) {
    if (i % width > 0) add_step(i - 1, i);
    if (i >= width) add_step(i - width, i);
  }
  return agreed.get() > 0 && others.get() < own.get() && others.get() <= std::max(gentle, 4 * agreed.get());
}

}  // namespace holmgang
