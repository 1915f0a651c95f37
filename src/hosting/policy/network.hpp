#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hosting/policy/npz.hpp"

// A policy's layers. python/holmgang/_policy_layers.py does the same arithmetic with NumPy.
namespace holmgang {

/// Weights times inputs, plus biases. Each output's weights, and each row of inputs, keep so few bits that
/// their sum of products is exact. So neither the order nor the skipping of zeros can change it.
class Linear {
 public:
  /// Throws InputError unless they are finite, and of the shapes [outputs, inputs] and [outputs].
  Linear(const NpyArray& weights, const NpyArray& biases);

  std::size_t inputs() const { return inputs_; }
  std::size_t outputs() const { return biases_.size(); }
  /// Both rows are padded with zeros to whole panels.
  std::vector<double> operator()(std::vector<double> row) const;

 private:
  std::size_t inputs_ = 0;
  std::vector<float> biases_;
  std::vector<double> units_;  ///< By output. Its weights are whole numbers of these.
  /// By panel, input and output. The last panel is only as wide as the outputs that are left.
  std::vector<float, boost::alignment::aligned_allocator<float, 64>> weights_;
  std::vector<std::uint64_t> connected_;  ///< By panel.
};

enum class Activation : std::uint8_t { tanh, relu };

/// Once built it never changes, so threads may share it.
class Network {
 public:
  explicit Network(Activation activation) : activation_(activation) {}

  // These throw InputError if the layer does not fit.
  void add_linear(Linear linear) { add({std::move(linear)}); }
  /// With the arithmetic of `torch.nn.GRUCell`.
  void add_gru(Linear from_input, Linear from_memory);

  std::size_t depth() const { return layers_.size(); }
  // Of a network that has a layer.
  std::size_t inputs() const { return layers_.front().from_input.inputs(); }
  std::size_t outputs() const { return layers_.back().outputs(); }
  std::size_t memory_size() const { return memory_size_; }
  std::size_t weight_count() const;

  /// Advances the memory by one step.
  std::vector<double> logits(std::span<const float> observation, std::span<float> memory) const;

 private:
  struct Layer {
    Linear from_input;
    std::optional<Linear> from_memory;  ///< Of a GRU.

    std::size_t outputs() const { return from_memory ? from_memory->inputs() : from_input.outputs(); }
  };

  void add(Layer layer);

  Activation activation_;
  std::vector<Layer> layers_;
  std::size_t memory_size_ = 0;
};

}  // namespace holmgang
