#pragma once

#include "lab/balance/curve.hpp"
#include "lab/balance/knob.hpp"

// Where to play next for one target.
namespace holmgang::lab::balancing {

struct Aim {
  double target = 0;
  double error = 0;          ///< The standard error that the search, and then the measurement, should get to.
  double steepest_rise = 0;  ///< Between knots whose rates differ by more, the curve is not trusted.
};

/// Matches at one value, or shared between two.
struct Order {
  double lower = 0;
  double upper = 0;
  double upper_share = 0;
  double matches = 0;
};

struct Advice {
  Reading best;                ///< The value that now seems best.
  bool crosses = false;        ///< Whether the curve passes through the target anywhere.
  double matches_left = 0;     ///< A guess at how many the search still needs.
  std::vector<double> probes;  ///< New values to take a first look at.
  std::optional<Order> order;  ///< Only without probes. With neither, the search is over.
};

Advice advise(const Knob& knob, const Samples& samples, const Curve& curve, const Aim& aim);

/// The independent matches that measure a rate near `rate` to the aim's error.
double matches_to_measure(double rate, const Aim& aim);

/// Whether a reading lies so far from the target that more matches would not matter.
bool is_hopeless(const Reading& reading, const Aim& aim);

}  // namespace holmgang::lab::balancing
