#include "holmgang/engine/match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "engine/records.hpp"
#include "engine/replay/seat_journal.hpp"
#include "holmgang/engine/registry.hpp"

namespace holmgang {
namespace {

template <class T>
void blank_row(std::span<T> row, std::size_t size, const char* what) {
  if (row.size() != size)
    throw std::invalid_argument(fmt::format("{} must hold {} numbers, not {}", what, size, row.size()));
  std::ranges::fill(row, T{});
}

}  // namespace

void detail::restore(const Value& value, Ref target) {
  from_value(value, target);
  if (const auto fault = find_invalid(target)) throw InputError(*fault);
}

Match::Match(const Registry& registry, MatchConfig config, SharedMap map)
    : config_(std::make_shared<const MatchConfig>(std::move(config))), map_(std::move(map)) {
  config_->check();
  const GameEntry& game = registry.game(config_->game);
  action_type_ = game.action;
  query_type_ = game.query;
  make_encoder_ = game.encoder;
  simulation_ = game.start(*config_, map_);
  for (const SeatConfig& seat : config_->seats) {
    slots_.push_back({.random = Random(seed_of(static_cast<Seat>(slots_.size())))});
    agents_.push_back(seat.agent.empty() ? nullptr : game.agent(seat.agent).create());
    if (agents_.back()) detail::restore(seat.parameters, agents_.back()->parameters());
  }
}

Match::Match(const Match& other)
    : config_(other.config_),
      map_(other.map_),
      seats_seed_(other.seats_seed_),
      action_type_(other.action_type_),
      query_type_(other.query_type_),
      make_encoder_(other.make_encoder_),
      simulation_(other.simulation_->clone()),
      slots_(other.slots_),
      forfeited_(other.forfeited_),
      tick_(other.tick_) {
  for (detail::AgentSlot& slot : slots_) slot.journal = nullptr;
  agents_.reserve(other.agents_.size());
  for (const auto& agent : other.agents_) agents_.push_back(agent ? agent->clone() : nullptr);
}

Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

Match& Match::operator=(const Match& other) {
  *this = Match(other);
  return *this;
}

Seat Match::checked(Seat seat) const {
  if (seat < 0 || seat >= layout().seats()) throw std::out_of_range(fmt::format("there is no seat {}", seat));
  return seat;
}

bool Match::over() const { return simulation_->ending().has_value(); }
const std::optional<Ending>& Match::ending() const { return simulation_->ending(); }
double Match::score(Seat seat) const { return simulation_->score(checked(seat)); }
bool Match::active(Seat seat) const { return simulation_->active(checked(seat)) && !over(); }
ConstRef Match::briefing(Seat seat) const { return simulation_->briefing(checked(seat)); }
ConstRef Match::observe(Seat seat, Sensors sensors) { return simulation_->observe(checked(seat), sensors); }
Value Match::scenery() const { return simulation_->scenery(); }
ConstRef Match::state() const { return simulation_->state(); }
ConstRef Match::last_orders() const { return simulation_->last_orders(); }
ConstRef Match::last_events() const { return simulation_->last_events(); }
Value Match::events() const { return with_time(to_value(last_events()), layout().seconds(tick_)); }

Value Match::last_events_sensed(Seat seat) const {
  return with_time(simulation_->last_events_sensed(checked(seat)), layout().seconds(tick_));
}
bool Match::hides_objects() const { return simulation_->hides_objects(); }
std::vector<int> Match::objects_in_sight(Seat seat) const {
  return simulation_->objects_in_sight(checked(seat));
}

std::optional<ConstRef> Match::agent_memory(Seat seat) const {
  if (!agents_[checked(seat)]) return std::nullopt;
  return agents_[seat]->memory();
}

void Match::add_spots(std::vector<Spot>& spots) const { simulation_->add_spots(spots); }

ConstRef Match::frame(std::optional<Seat> seat) {
  return simulation_->frame(seat ? std::optional(checked(*seat)) : std::nullopt);
}

Value Match::ask(Seat seat, const Value& query) {
  const Instance typed(*query_type_);
  detail::restore(query, typed.ref());
  return simulation_->ask(checked(seat), typed.ref());
}

Verdict Match::judge(Seat seat, const Value& action) {
  if (!active(seat)) return Verdict::refused(over() ? "the match is over" : "this seat is not in play");
  const Instance typed(*action_type_);
  try {
    from_value(action, typed.ref());
  } catch (const InputError& error) {
    return Verdict::refused(error.what());
  }
  return simulation_->submit(seat, typed.ref());
}

Verdict Match::submit(Seat seat, const Value& action) {
  Verdict verdict = judge(seat, action);
  if (!verdict) slots_[seat].refuse(ref_to(action), verdict.reason());
  return verdict;
}

Verdict Match::check(Seat seat, const Value::List& actions) {
  const std::size_t given = simulation_->pending_orders().element(checked(seat)).shape();
  Verdict verdict;
  for (const Value& action : actions) verdict = judge(seat, action);
  simulation_->withdraw(seat, given);
  return verdict;
}

std::shared_ptr<const Encoder> Match::encoder(const Settings& options) const {
  return make_encoder_(*config_, options);
}

void Match::encode(const Encoder& encoder, Seat seat, std::span<float> observation,
                   std::span<std::uint8_t> mask) {
  const Encoding& encoding = encoder.encoding();
  blank_row(observation, encoding.observation_size(), "an observation");
  blank_row(mask, encoding.mask_size(), "a mask");
  simulation_->encode(encoder, checked(seat), observation, mask);
  if (!active(seat)) std::ranges::fill(mask, 0);
  for (const ActionPart& part : encoding.actions) {
    mask.front() = 1;
    mask = mask.subspan(part.choices.size());
  }
}

void Match::choose(const Encoder& encoder, Seat seat, std::span<const int> choices) {
  encoder.encoding().check(choices);
  if (active(seat)) simulation_->choose(encoder, seat, choices);
}

void Match::merits(const Encoder& encoder, std::span<double> merits) const {
  blank_row(merits, slots_.size(), "merits");
  simulation_->merits(encoder, merits);
}

void Match::encode_state(const Encoder& encoder, std::span<float> state) const {
  blank_row(state, encoder.encoding().state_size(), "a state");
  simulation_->survey(encoder, state);
}

void Match::keep_journal() {
  if (!journals_.empty()) return;
  journals_.reserve(slots_.size());
  for (Seat seat = 0; seat < layout().seats(); ++seat)
    slots_[seat].journal = &journals_.emplace_back(seat, tick_, layout().ticks_per_turn);
}

void Match::crash(Seat seat, std::string error, std::string_view traceback) {
  detail::AgentSlot& slot = slots_.at(seat);
  if (slot.journal != nullptr) slot.journal->crash(error, traceback);
  slot.crashed = true;
  slot.error = std::move(error);
  slot.state = "crashed";
  stand_still(seat);
}

bool Match::let_agent_act(Seat seat) {
  if (!agents_[seat] || slots_[seat].crashed || (!simulation_->active(seat) && !over())) return false;
  try {
    simulation_->let_act(*agents_[seat], seat, slots_[seat]);
  } catch (const std::bad_alloc&) {
    throw;  // The whole process is short of memory, which need not be this agent's doing.
  } catch (const std::exception& error) {
    crash(seat, error.what());
  } catch (...) {
    crash(seat, "it threw something that is no std::exception");
  }
  return true;
}

void Match::let_agents_act() {
  for (Seat seat = 0; seat < layout().seats(); ++seat) let_agent_act(seat);
}

void Match::collect_drawings() {
  last_drawings_.clear();
  for (std::size_t seat = 0; seat < slots_.size(); ++seat) {
    if (slots_[seat].drawings.empty()) continue;
    last_drawings_.resize(slots_.size());
    last_drawings_[seat] = std::exchange(slots_[seat].drawings, {});
  }
}

const std::string& Match::agent_state(Seat seat) const {
  static const std::string none;
  const detail::AgentSlot& slot = slots_.at(seat);
  return slot.dormant && !slot.crashed ? none : slot.state;
}

void Match::note_who_is_out() {
  for (Seat seat = 0; seat < layout().seats(); ++seat) {
    if (!simulation_->active(seat)) slots_[seat].dormant = true;
  }
}

void Match::judge_forfeits() {
  for (Seat seat = 0; seat < layout().seats(); ++seat) {
    if (slots_[seat].crashed) forfeited_[layout().team_of_seat[seat]] = true;
  }
  const std::ptrdiff_t left = std::ranges::count(forfeited_, false);
  if (left == std::ssize(forfeited_)) return;
  const std::optional<Ending>& by_rules = ending();
  if (left > 1 && (!by_rules || (by_rules->winner && !forfeited_[*by_rules->winner]))) return;

  // The best score among those who are left wins.
  constexpr double out = -std::numeric_limits<double>::infinity();
  std::vector<double> scores(forfeited_.size());
  for (Seat seat = 0; seat < layout().seats(); ++seat) {
    const int team = layout().team_of_seat[seat];
    scores[team] = forfeited_[team] ? out : scores[team] + score(seat);
  }
  const auto best = std::ranges::max_element(scores);
  Ending ruling{left > 1 ? by_rules.value_or(Ending{}).reason : forfeit_ending};
  if (left > 0 && std::ranges::count(scores, *best) == 1)
    ruling.winner = static_cast<int>(best - scores.begin());
  simulation_->overrule(std::move(ruling));
}

void Match::step() {
  if (over()) return;
  if (at_turn()) let_agents_act();
  advance();
}

void Match::advance() {
  if (at_turn()) {
    for (Seat seat = 0; seat < layout().seats(); ++seat)
      slots_[seat].dormant = slots_[seat].dormant && !simulation_->active(seat);
  }
  simulation_->step();
  ++tick_;
  for (SeatJournal& journal : journals_) journal.move_to(tick_);
  note_who_is_out();
  if (!forfeited_.empty()) judge_forfeits();
  if (over()) let_agents_act();
  collect_drawings();
}

std::uint64_t Match::hash() const { return Random(hash_of(simulation_->state()) + tick_).bits(); }

MatchResult Match::result() const {
  const Ending ending = simulation_->ending().value_or(Ending{"unfinished", std::nullopt});
  MatchResult result{.game = config_->game,
                     .rules_version = config_->rules_version,
                     .seed = config_->seed,
                     .turns = (tick_ + layout().ticks_per_turn - 1) / layout().ticks_per_turn,
                     .game_seconds = layout().seconds(tick_),
                     .end = ending.reason,
                     .winner = ending.winner,
                     .hash = hash_text(hash())};
  for (const std::string& name : layout().teams)
    result.teams.push_back(
        {.name = name, .forfeited = !forfeited_.empty() && forfeited_[result.teams.size()]});
  for (Seat seat = 0; seat < layout().seats(); ++seat) {
    TeamResult& team = result.teams[layout().team_of_seat[seat]];
    const detail::AgentSlot& slot = slots_[seat];
    team.players.push_back({.seat = seat,
                            .agent = config_->seats[seat].name,
                            .score = simulation_->score(seat),
                            .stats = simulation_->stats(seat),
                            .faults = {slot.timeouts, slot.invalid_actions, slot.crashed},
                            .error = slot.error});
    team.score += team.players.back().score;
  }
  return result;
}

}  // namespace holmgang
