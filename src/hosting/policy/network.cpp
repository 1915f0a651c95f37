#include "hosting/policy/network.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "holmgang/core/error.hpp"
#include "hosting/policy/vector_kernels.hpp"

namespace holmgang {
namespace {

std::size_t panels_for(std::size_t width) { return (width + panel_width - 1) / panel_width; }
std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

std::vector<double> padded_row(std::span<const float> numbers) {
  std::vector<double> row(panels_for(numbers.size()) * panel_width);
  std::ranges::copy(numbers, row.begin());
  return row;
}

/// Makes whole numbers of a padded row of `length` numbers, and returns their unit, a power of two.
double quantise(std::span<double> row, std::size_t length) {
  const int bits = (53 - static_cast<int>(std::bit_width(length))) / 2;
  int exponent = 0;
  std::frexp(policy_kernels().largest_magnitude(row), &exponent);
  policy_kernels().scale_and_round(row, std::ldexp(1., bits - exponent));
  return std::ldexp(1., exponent - bits);
}

bool all_finite(const NpyArray& array) {
  return std::ranges::all_of(array.numbers, [](float number) { return std::isfinite(number); });
}

/// `seen` and `kept` are the products of the input and of the memory, for each of the three gates in turn.
void advance_gru(const std::vector<double>& seen, const std::vector<double>& kept, std::span<float> memory) {
  const std::size_t size = memory.size();
  std::vector<double> gates(panels_for(2 * size) * panel_width), fresh(panels_for(size) * panel_width);
  for (std::size_t i = 0; i < 2 * size; ++i) gates[i] = 0.5 * (seen[i] + kept[i]);
  policy_kernels().tanh(gates);
  for (double& gate : gates) gate = 0.5 + 0.5 * gate;
  for (std::size_t i = 0; i < size; ++i) fresh[i] = seen[2 * size + i] + gates[i] * kept[2 * size + i];
  policy_kernels().tanh(fresh);
  for (std::size_t i = 0; i < size; ++i)
    memory[i] = static_cast<float>(fresh[i] + gates[size + i] * (memory[i] - fresh[i]));
}

}  // namespace

Linear::Linear(const NpyArray& weights, const NpyArray& biases) : biases_(biases.numbers) {
  if (weights.shape.size() != 2 || weights.numbers.empty() || biases.shape != std::vector{weights.shape[0]}) {
    throw InputError(
        fmt::format("expected weights[outputs, inputs] and biases[outputs], but the shapes are {} and {}",
                    weights.shape, biases.shape));
  }
  if (!all_finite(weights) || !all_finite(biases)) throw InputError("it has numbers that are not finite");
  inputs_ = weights.shape[1];
  units_.resize(outputs());
  weights_.resize(weights.numbers.size() + panel_width);
  connected_.resize(panels_for(outputs()) * words_for(inputs_));
  for (std::size_t output = 0; output < outputs(); ++output) {
    std::vector<double> row = padded_row(std::span(weights.numbers).subspan(output * inputs_, inputs_));
    units_[output] = quantise(row, inputs_);
    const std::size_t panel = output / panel_width, first = panel * panel_width;
    const std::size_t stride = std::min(panel_width, outputs() - first);
    for (std::size_t i = 0; i < inputs_; ++i) {
      // Rounding has only taken bits away, so a float holds it.
      weights_[first * inputs_ + i * stride + output - first] = static_cast<float>(row[i]);
      connected_[panel * words_for(inputs_) + i / 64] |= static_cast<std::uint64_t>(row[i] != 0) << (i % 64);
    }
  }
}

std::vector<double> Linear::operator()(std::vector<double> row) const {
  const double unit = quantise(row, inputs_);
  std::vector<std::uint64_t> nonzero(words_for(inputs_));
  for (std::size_t word = 0; word < nonzero.size(); ++word) {
    std::uint64_t bits = 0;
    // Rounding leaves no negative zero.
    for (std::size_t i = std::min(inputs_, 64 * word + 64); i-- > 64 * word;)
      bits = 2 * bits + static_cast<std::uint64_t>(std::bit_cast<std::uint64_t>(row[i]) != 0);
    nonzero[word] = bits;
  }

  std::vector<double> sums(panels_for(outputs()) * panel_width);
  for (std::size_t first = 0; first < outputs(); first += panel_width) {
    const Panel panel{&weights_[first * inputs_], std::min(panel_width, outputs() - first),
                      &connected_[first / panel_width * nonzero.size()]};
    policy_kernels().sum_products(panel, row.data(), nonzero, &sums[first]);
  }
  for (std::size_t i = 0; i < outputs(); ++i) sums[i] = sums[i] * (unit * units_[i]) + biases_[i];
  std::ranges::fill(std::span(sums).subspan(outputs()), 0);
  return sums;
}

void Network::add_gru(Linear from_input, Linear from_memory) {
  const std::size_t size = from_memory.inputs();
  if (from_input.outputs() != 3 * size || from_memory.outputs() != 3 * size) {
    throw InputError(
        fmt::format("expected weight_ih[3 * size, inputs] and weight_hh[3 * size, size], but the shapes are "
                    "[{}, {}] and [{}, {}]",
                    from_input.outputs(), from_input.inputs(), from_memory.outputs(), size));
  }
  add({std::move(from_input), std::move(from_memory)});
  memory_size_ += size;
}

void Network::add(Layer layer) {
  if (!layers_.empty() && layer.from_input.inputs() != outputs())
    throw InputError(
        fmt::format("it takes {} numbers, but is given {}", layer.from_input.inputs(), outputs()));
  layers_.push_back(std::move(layer));
}

std::size_t Network::weight_count() const {
  std::size_t count = 0;
  for (const auto& [from_input, from_memory] : layers_)
    count += from_input.outputs() * (from_input.inputs() + (from_memory ? from_memory->inputs() : 0));
  return count;
}

std::vector<double> Network::logits(std::span<const float> observation, std::span<float> memory) const {
  std::vector<double> row = padded_row(observation);
  for (const Layer& layer : layers_) {
    row = layer.from_input(std::move(row));
    if (layer.from_memory) {
      const std::span<float> own = memory.first(layer.outputs());
      advance_gru(row, (*layer.from_memory)(padded_row(own)), own);
      row = padded_row(own);
      memory = memory.subspan(own.size());
    } else if (&layer == &layers_.back()) {
      break;
    } else if (activation_ == Activation::tanh) {
      policy_kernels().tanh(row);
    } else {
      // As max(x, 0), without a branch that the processor cannot predict.
      for (double& x : row) x = 0.5 * (x + std::abs(x));
    }
  }
  row.resize(outputs());
  return row;
}

}  // namespace holmgang
