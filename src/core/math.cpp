#include "holmgang/core/math.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// Series in double precision. Only operations that IEEE 754 rounds exactly are used.
namespace holmgang {
namespace {

using std::numbers::ln2;

/// sin(angle + quarters * 90 degrees). Reducing in degrees keeps multiples of 90 exact.
float shifted_sine(float angle, int quarters) {
  const double wrapped = wrap_degrees(angle);
  if (std::isnan(wrapped)) return angle - angle;  // NOLINT(misc-redundant-expression): NaN in, NaN out
  const int nearest = static_cast<int>(wrapped * (1. / 90) + 2.5) - 2;
  const double x = (wrapped - nearest * 90) * (pi / 180);
  const double s = x * x;
  const int quadrant = (nearest + quarters) & 3;
  // Of the sine over x, and of the cosine. Tables stand in for branches that the processor cannot predict.
  static constexpr std::array<std::array<double, 5>, 2> series{
      {{-1. / 6, 1. / 120, -1. / 5040, 1. / 362880, 0},
       {-1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800}}};
  const std::array<double, 5>& c = series[quadrant & 1];
  const double value =
      std::array{x, 1.}[quadrant & 1] * (1 + s * (c[0] + s * (c[1] + s * (c[2] + s * (c[3] + s * c[4])))));
  return static_cast<float>(std::array{value, 0 - value}[quadrant >> 1]);
}

/// For a ratio in [0, 1].
double arctangent_degrees(double ratio) {
  constexpr double tan15 = 0.2679491924311227;
  constexpr double root3 = std::numbers::sqrt3;
  const bool shifted = ratio > tan15;
  const double x = shifted ? (ratio * root3 - 1) / (ratio + root3) : ratio;
  const double s = x * x;
  const double radians =
      x * (1 + s * (-1. / 3 + s * (1. / 5 + s * (-1. / 7 + s * (1. / 9 + s * (-1. / 11 + s * (1. / 13)))))));
  return radians * (180 / pi) + (shifted ? 30 : 0);
}

}  // namespace

float sin_degrees(float angle) { return shifted_sine(angle, 0); }
float cos_degrees(float angle) { return shifted_sine(angle, 1); }

float atan2_degrees(float y, float x) {
  const double across = std::abs(y);
  const double along = std::abs(x);
  if (across == 0 && along == 0) return 0;
  double angle =
      across <= along ? arctangent_degrees(across / along) : 90 - arctangent_degrees(along / across);
  if (x < 0) angle = 180 - angle;
  return wrap_degrees(static_cast<float>(y < 0 ? -angle : angle));
}

float wrap_degrees(float angle) {
  if (angle > -180 && angle <= 180) return angle;
  const float rest = std::abs(angle) < 360 ? angle : std::fmod(angle, 360.F);
  if (rest > 180) return rest - 360;
  return rest <= -180 ? rest + 360 : rest;
}

double exponential(double x) {
  if (std::isnan(x)) return x;
  x = std::clamp(x, -750., 710.);
  const double doublings = std::floor(x / ln2 + 0.5);
  const double rest = x - doublings * ln2;
  double sum = 1;
  for (int term = 12; term > 0; --term) sum = 1 + sum * rest * (1. / term);
  return std::ldexp(sum, static_cast<int>(doublings));
}

double logarithm(double x) {
  int doublings = 0;
  double mantissa = std::frexp(x, &doublings);
  if (mantissa < 0.7071067811865476) {
    mantissa *= 2;
    --doublings;
  }
  const double t = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int odd = 19; odd > 0; odd -= 2) sum = sum * t * t + 1. / odd;
  return 2 * t * sum + doublings * ln2;
}

double power(double base, double exponent) {
  if (exponent < 0 || exponent > 64 || exponent != std::floor(exponent)) {
    return exponential(exponent * logarithm(base));
  }
  double product = 1;
  for (int i = 0; i < static_cast<int>(exponent); ++i) product *= base;
  return product;
}

double normal_below(double x) {
  // Abramowitz and Stegun, formula 26.2.17.
  const double t = 1 / (1 + 0.2316419 * std::abs(x));
  const double series =
      t * (0.319381530 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  const double tail = 0.3989422804014327 * exponential(-x * x / 2) * series;
  return x < 0 ? tail : 1 - tail;
}

Vec2 nearest_on_segment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 span = b - a;
  const float squared = length_squared(span);
  if (squared == 0) return a;
  return a + span * std::clamp(glm::dot(point - a, span) / squared, 0.F, 1.F);
}

}  // namespace holmgang
