#pragma once

#include "holmgang/engine/replay.hpp"
#include "hosting/hosted_match.hpp"

namespace holmgang {

/// One match of a batch. It drives the learners' seats, with the choices that each step brings.
struct Episode final : SeatDriver {
  /// What a batch keeps of an episode, besides its match.
  struct Notes {
    Settings changes;    ///< To the batch's settings; see `Variants::with`.
    int map = 0;         ///< In the pool.
    std::string replay;  ///< The file to write, if any.
    /// All so far, by step, seat and part, if the replay is to be made by playing again. Unlike a Recorder,
    /// they can be copied and saved, and cost little if the episode is abandoned.
    std::vector<int> choices;

    void fields(Fields& f);
  };

  std::shared_ptr<const Encoder> encoder;
  Match match;
  Notes notes;
  HostedMatch hosted{match};
  std::vector<Seat> learners;
  std::vector<double> returns;  ///< By seat, as of the last step.

  Episode(std::shared_ptr<const Encoder> its_encoder, Match its_match, Notes its_notes);
  /// Without the processes.
  Episode(const Episode& other);

  /// Throws InputError if one cannot start.
  void start_programs(const Programs& programs, MatchHooks hooks);
  /// Plays on to the encoder's next step. `choices` are by seat and part.
  void step(std::span<const int> choices);
  /// As far as the episode has come, if it names a file. A name that is taken gets a number.
  void write_replay(const Registry& registry) const;

 private:
  void act(Match& played, Seat seat) override;

  std::span<const int> choices_;
  std::optional<Recorder> recorder_;
};

}  // namespace holmgang
