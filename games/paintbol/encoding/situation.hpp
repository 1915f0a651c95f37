#pragma once

#include <vector>

#include "encoding/options.hpp"
#include "holmgang/encoding/rows.hpp"
#include "rules/game.hpp"

namespace holmgang::paintbol::encoded {

struct HeardNoise {
  Noise noise;
  bool by_ally = false;  ///< An ally is in sight in that very direction.
};

/// What a player senses, in the order of the slots that its observation and its choices share.
struct Situation {
  Situation(const Perspective<PaintBol>& seat, const EncoderOptions& chosen_options);

  Vec3 middle() const { return at_height(me.map_size() / 2.F, 0); }
  /// Those whose items it understands.
  std::span<const Message> understood() const {
    return options.symbols_only ? std::span<const Message>() : me.messages();
  }
  /// Allies' last; else those that carry least far first.
  std::vector<HeardNoise> noises() const;
  /// Where messages say that enemies are, nearest first.
  std::vector<Vec3> reports() const;
  bool has_reports() const;

  Player& me;
  const EncoderOptions& options;
  const std::optional<Journey>& journey;    ///< Its own last order to move.
  bool covered;                             ///< It is beside an object. False without `cover`.
  std::vector<SeenPlayer> enemies, allies;  ///< Nearest first.
  std::optional<MoveTo> hiding;             ///< With `cover`, the way out of the nearest enemy's sight.
  std::vector<Site> sites;  ///< By id, but its own flag's stand is first. Empty without `objectives`.
  std::vector<std::optional<Vec3>> flags;  ///< Likewise its own and the enemy's, if seen or told of.
};

int site_slots(const Rules& rules);
inline int flag_slots(const Rules& rules) { return rules.mode == Mode::flag ? 2 : 0; }

std::vector<FeatureGroup> observation_groups(const Rules& rules, const EncoderOptions& options);
void write_observation(const Situation& now, const World& world, const Encoding& encoding,
                       std::span<float> observation);

std::vector<FeatureGroup> objective_groups(const Rules& rules, const EncoderOptions& options);
void write_objectives(const Situation& now, RowWriter& row);
std::vector<FeatureGroup> objective_state_groups(const Rules& rules, const Layout& layout);
void write_objective_state(const State& state, const Setup& setup, RowWriter& row);

std::vector<ActionPart> action_parts(const Rules& rules, const EncoderOptions& options);
void write_choices(const Situation& now, const Encoding& encoding, std::span<std::uint8_t> mask);
void give_orders(const Situation& now, std::span<const int> choices);

}  // namespace holmgang::paintbol::encoded
