#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "holmgang/engine/game.hpp"

// A game as a neural network meets it: fixed rows of numbers in, a few small choices out. Match applies an
// encoder to its seats. A game offers one with the hook `encoder`; see hooks.hpp.
namespace holmgang {

/// One number of a row. It is always within its bounds, which are finite.
struct Feature {
  std::string name;
  float low = 0, high = 1;
  std::string help;

  void fields(Fields& f);
};

/// Features that follow one another `count` times, such as once for each enemy.
struct FeatureGroup {
  std::string name;
  int count = 1;
  std::vector<Feature> features;

  void fields(Fields& f);
};

/// One for each number of the row, with names such as "me.alive" and "enemy[2].distance".
std::vector<Feature> features_of(const std::vector<FeatureGroup>& groups);

/// One dimension of an action. A choice is an index into `choices`, and 0 is never masked.
struct ActionPart {
  std::string name;
  std::vector<std::string> choices;

  void fields(Fields& f);
};

/// The shapes of an encoder's rows. They are the same for every seat, on every map.
struct Encoding {
  /// Raise it when a number or a choice comes to mean something else under the same options. A policy records
  /// it, and plays no other version.
  int version = 1;
  Value options;  ///< Those that it was made with, every default written out.
  /// A seat chooses on every turn whose number is a multiple of this. Between them it gives no orders.
  int turns_per_step = 1;
  std::vector<FeatureGroup> observation;
  std::vector<ActionPart> actions;
  std::vector<FeatureGroup> state;  ///< The whole match, hidden things included.

  std::size_t observation_size() const;
  std::size_t state_size() const;
  /// A mask has one entry for each choice of each part in turn: 1 if it would do something, else 0.
  std::size_t mask_size() const;
  /// Throws InputError unless there is one choice, in range, for each part.
  void check(std::span<const int> choices) const;

  void fields(Fields& f);
};

/// An encoder of any game. It is immutable, so threads and matches with the same rules and teams may share
/// it.
class Encoder {
 public:
  virtual ~Encoder() = default;

  const Encoding& encoding() const { return encoding_; }

 protected:
  explicit Encoder(Encoding encoding) : encoding_(std::move(encoding)) {}

 private:
  Encoding encoding_;
};

/// One seat of a match. What an encoder tells the seat or does for it must not depend on anything in `state`
/// that the seat cannot sense.
template <class G>
struct Perspective {
  typename G::Player& me;
  const typename G::State& state;
  const Setup<G>& setup;
  Seat seat;
};

/// Every span has the size that the encoding declares, and those that are written to arrive full of zeros.
template <class G>
class EncoderFor : public Encoder {
 public:
  /// Is also called for a seat that is out of play, and after the end.
  virtual void observe(const Perspective<G>& seat, std::span<float> observation,
                       std::span<std::uint8_t> mask) const = 0;
  /// Gives an active seat's orders. Those that are refused are dropped, and are no fault.
  virtual void act(const Perspective<G>& seat, std::span<const int> choices) const = 0;
  /// What each seat has earned so far. A reward is the change in it.
  virtual void merits(const typename G::State& state, const Setup<G>& setup,
                      std::span<double> merits) const = 0;
  virtual void survey(const typename G::State& state, const Setup<G>& setup, std::span<float> row) const = 0;

 protected:
  using Encoder::Encoder;
};

}  // namespace holmgang
