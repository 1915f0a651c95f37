#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "holmgang/detail/agent.hpp"
#include "holmgang/engine/config.hpp"
#include "holmgang/engine/encoding.hpp"
#include "holmgang/engine/result.hpp"

namespace holmgang {

namespace detail {
class Simulation;
}

/// A running match of any game. A seat holds a registered agent, or is external and driven through `observe`,
/// `ask` and `submit`, so a match never blocks. A copy, agents included, continues exactly as the original
/// would. Use each match from one thread at a time.
///
/// A ConstRef from a match is valid until the match next changes; `to_value` makes a lasting copy.
/// A seat that does not exist throws std::out_of_range.
class Match {
 public:
  /// Throws InputError if the game cannot be played on this map.
  Match(const Registry& registry, MatchConfig config, SharedMap map);
  Match(const Match& other);
  Match(Match&& other) noexcept;
  Match& operator=(const Match& other);
  Match& operator=(Match&& other) noexcept;
  ~Match();

  const MatchConfig& config() const { return *config_; }
  const Layout& layout() const { return config_->layout; }
  const SharedMap& map() const { return map_; }

  int tick() const { return tick_; }
  bool at_turn() const { return tick_ % layout().ticks_per_turn == 0; }
  bool over() const;
  const std::optional<Ending>& ending() const;
  double score(Seat seat) const;
  bool active(Seat seat) const;

  ConstRef briefing(Seat seat) const;
  ConstRef observe(Seat seat, Sensors sensors = Sensors::all);
  /// Throws InputError for a malformed query.
  Value ask(Seat seat, const Value& query);
  /// Orders an action for the coming tick. A refused one does nothing but count as invalid.
  Verdict submit(Seat seat, const Value& action);
  /// What `submit` would say of the last of these actions, had the others come before it.
  Verdict check(Seat seat, const Value::List& actions);

  // The match through an encoder that was made for its game, rules and teams. Another game's encoder, or a
  // span of another size than the encoding gives, throws std::invalid_argument.

  /// Throws InputError for a bad option, or if the game has no encoder.
  std::shared_ptr<const Encoder> encoder(const Settings& options = {}) const;
  /// Whether seats choose on this tick.
  bool at_step(const Encoder& encoder) const {
    return tick_ % (layout().ticks_per_turn * encoder.encoding().turns_per_step) == 0;
  }
  /// For any seat at any time. One that is not active has only the first choice of each part.
  void encode(const Encoder& encoder, Seat seat, std::span<float> observation, std::span<std::uint8_t> mask);
  /// Orders what the choices stand for. A masked choice, or a seat that is not active, does nothing and is no
  /// fault. Throws InputError, and orders nothing, if the choices fail `Encoding::check`.
  void choose(const Encoder& encoder, Seat seat, std::span<const int> choices);
  /// What each seat has earned so far, by seat. A reward is the change in it.
  void merits(const Encoder& encoder, std::span<double> merits) const;
  void encode_state(const Encoder& encoder, std::span<float> state) const;

  /// The seed of the seat's own random stream. It reveals nothing of the match's.
  Seed seed_of(Seat seat) const { return derive_seed(seats_seed_, "seat", checked(seat)); }
  /// Asks the active seats' agents if a turn starts here, then advances one tick. An agent that throws is
  /// marked as crashed, stands still and is not asked again. Does nothing once the match is over.
  void step();
  /// From now on a team forfeits at the end of the tick in which one of its agents crashes. It can then no
  /// longer win, and the match ends once at most one team is left. A saved match does not keep this.
  void forfeit_on_crash() { forfeited_.resize(layout().teams.size()); }

  /// What to draw that never changes, besides the map.
  Value scenery() const;
  /// What to draw: everything, or only what one seat knows.
  ConstRef frame(std::optional<Seat> seat = std::nullopt);
  /// The actions, by seat, and the events of the last `step` of this very object.
  ConstRef last_orders() const;
  ConstRef last_events() const;
  /// A list of those events as replays and exports give them: `type`, `time`, and the event's own fields.
  Value events() const;
  /// Likewise the drawings, by seat. Empty if nobody drew.
  const std::vector<std::vector<Drawing>>& last_drawings() const { return last_drawings_; }
  /// What the agent last reported. Empty while its seat is out of play.
  const std::string& agent_state(Seat seat) const;
  /// Of the tick and the game's state. It does not depend on who sits where or on what was read.
  std::uint64_t hash() const;
  MatchResult result() const;

  /// Draws anew all that the seat cannot know, for searches that must not peek: under one seed, two matches
  /// that it cannot tell apart become the same. Other seats lose their pending orders, and their agents start
  /// afresh with new random streams. The configuration and the map stay, and so do crashes.
  void resample_hidden(Seat seat, Seed seed);

  /// The whole match, with its map and its agents' memories. Throws std::logic_error if an agent has no
  /// `memory` with a field list.
  std::string save() const;
  /// The same, for those who keep the map elsewhere and hand it to `load`.
  std::string save_without_map() const;
  /// The match goes on under the game's present rules. Throws InputError naming the cause, such as a `map`
  /// that is not the one it was played on.
  static Match load(const Registry& registry, std::string_view bytes, SharedMap map = nullptr);

  // Internal from here on.

  /// The two halves of `step`. The first is for the start of a turn, and says whether an agent acted.
  bool let_agent_act(Seat seat);
  void advance();
  /// The game's own, hidden things included.
  ConstRef state() const;
  /// Where the driver of an external seat reports its state, draws, and counts its faults.
  detail::AgentSlot& slot(Seat seat) { return slots_.at(seat); }
  /// Marks the seat as crashed, and makes it stand still.
  void crash(Seat seat, std::string error, std::string_view traceback = {});
  /// From now on each seat has a journal, as a Recorder needs. A copy and a saved match keep none.
  void keep_journal();
  /// Null unless the match keeps one.
  SeatJournal* journal(Seat seat) const { return slots_.at(seat).journal; }

  /// Takes back the seat's orders for the coming tick.
  void withdraw(Seat seat);
  /// Replaces them with those that undo its lasting orders.
  void stand_still(Seat seat);
  /// This moment with other seats, whose agents start afresh. Pending orders and faults are left behind.
  Match with_seats(const Registry& registry, std::vector<SeatConfig> seats) const;
  /// Starts the game's random streams and the built-in agents' anew. Call it on a fresh copy, or before
  /// anything has been observed on this tick.
  void reseed(Seed seed);
  /// From now on `seed_of` derives from this, for programs that are yet to start.
  void reseed_programs(Seed seed) { seats_seed_ = seed; }

  /// Those of `events` that a person in this seat is shown.
  Value last_events_sensed(Seat seat) const;
  /// Whether players know only those of the map's objects that they have seen.
  bool hides_objects() const;
  /// Indices into the map's objects, if it does.
  std::vector<int> objects_in_sight(Seat seat) const;
  /// Appends what the game's heat maps count on the last `step`.
  void add_spots(std::vector<Spot>& spots) const;
  /// None for an external seat, and for an agent that cannot be saved.
  std::optional<ConstRef> agent_memory(Seat seat) const;

 private:
  using EncoderMaker = std::shared_ptr<const Encoder> (*)(const MatchConfig&, const Settings&);

  Seat checked(Seat seat) const;
  std::string save_with(std::string encoded_map) const;
  Verdict judge(Seat seat, const Value& action);
  void let_agents_act();
  void collect_drawings();
  void note_who_is_out();
  void judge_forfeits();

  std::shared_ptr<const MatchConfig> config_;
  SharedMap map_;
  Seed seats_seed_ = config_->seed;
  const Type* action_type_;
  const Type* query_type_;
  EncoderMaker make_encoder_;
  std::unique_ptr<detail::Simulation> simulation_;
  std::vector<std::unique_ptr<detail::AnyAgent>> agents_;
  std::vector<detail::AgentSlot> slots_;
  std::vector<SeatJournal> journals_;  ///< Their slots point at them.
  std::vector<std::vector<Drawing>> last_drawings_;
  std::vector<bool> forfeited_;  ///< By team. Empty unless crashes forfeit.
  int tick_ = 0;
};

}  // namespace holmgang
