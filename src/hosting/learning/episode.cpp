#include "hosting/learning/episode.hpp"

#include "engine/replay/seat_journal.hpp"
#include "holmgang/core/files.hpp"

namespace holmgang {

void Episode::Notes::fields(Fields& f) {
  f("changes", changes);
  f("map", map);
  f("replay", replay);
  f("choices", choices);
}

Episode::Episode(std::shared_ptr<const Encoder> its_encoder, Match its_match, Notes its_notes)
    : encoder(std::move(its_encoder)), match(std::move(its_match)), notes(std::move(its_notes)) {
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    const SeatConfig& config = match.config().seats[seat];
    if (!config.agent.empty() || !config.program.empty()) continue;
    learners.push_back(seat);
    hosted.set_driver(seat, *this);
  }
}

Episode::Episode(const Episode& other) : Episode(other.encoder, other.match, other.notes) {
  returns = other.returns;
  hosted.seat_policies(other.hosted.policies());
}

void Episode::start_programs(const Programs& programs, MatchHooks hooks) {
  if (!notes.replay.empty()) match.keep_journal();
  hosted.start_programs(programs, std::move(hooks), {.crashes_forfeit = false, .must_start = true});
  // A program need not play the same way twice.
  if (hosted.runs_programs() && !notes.replay.empty()) recorder_.emplace(match);
}

void Episode::act(Match& played, Seat seat) {
  const std::size_t parts = encoder->encoding().actions.size();
  note_encoder(played, seat, *encoder);
  if (!choices_.empty()) played.choose(*encoder, seat, choices_.subspan(seat * parts, parts));
}

void Episode::step(std::span<const int> choices) {
  if (match.over()) return;
  if (!notes.replay.empty() && !recorder_)
    notes.choices.insert(notes.choices.end(), choices.begin(), choices.end());
  choices_ = choices;
  do {
    hosted.step();
    choices_ = {};
    if (recorder_) recorder_->record();
  } while (!match.over() && !match.at_step(*encoder));
}

void Episode::write_replay(const Registry& registry) const {
  if (notes.replay.empty()) return;
  const auto write = [&](const Recorder& recorder) {
    write_under_free_name(notes.replay, [&](const auto& file) { recorder.save(file); });
  };
  if (recorder_) return write(*recorder_);
  Episode again(encoder, Match(registry, match.config(), match.map()), {});
  again.hosted.seat_policies(hosted.policies());
  again.hosted.policies().forget();
  const Recorder& recorder = again.recorder_.emplace(again.match);
  const std::size_t width = match.layout().seats() * encoder->encoding().actions.size();
  for (std::span rest(notes.choices); !rest.empty(); rest = rest.subspan(width))
    again.step(rest.first(width));
  write(recorder);
}

}  // namespace holmgang
