#include "server/inspector/match_history.hpp"

#include <fmt/core.h>

#include "holmgang/core/text.hpp"
#include "hosting/protocol/json_writer.hpp"

namespace holmgang::server {

void MatchHistory::record(const Match& match) {
  constexpr std::size_t most_checkpoints = 128;
  const std::scoped_lock lock(mutex_);
  last_tick_ = match.tick();
  if (!checkpoints_.empty()) {
    std::string line;
    append_json(match.last_orders(), line);
    orders_.append(line + '\n');
    if (match.tick() - checkpoints_.back().match.tick() < ticks_between_) return;
  }
  checkpoints_.push_back({match, orders_.size()});
  if (checkpoints_.size() > most_checkpoints) thin_out();
}

void MatchHistory::thin_out() {
  const int first = checkpoints_.front().match.tick();
  ticks_between_ *= 2;
  std::erase_if(checkpoints_,
                [&](const Checkpoint& kept) { return (kept.match.tick() - first) % ticks_between_ != 0; });
}

/// `Match::advance` asks no agent, so it does not matter which of them the copy holds.
void MatchHistory::repeat_tick(Match& match, const Value& orders) const {
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    for (const Value& action : orders.list()[seat].list()) match.submit(seat, action);
  }
  match.advance();
  for (const FreshLuck& luck : luck_) {
    if (luck.tick == match.tick()) match.reseed(luck.seed);
  }
}

Match MatchHistory::at(int tick) const {
  const std::scoped_lock lock(mutex_);
  if (checkpoints_.empty() || tick < checkpoints_.front().match.tick() || tick >= last_tick_)
    throw InputError(fmt::format("the recording does not hold tick {}", tick));
  auto [match, offset] = checkpoints_[(tick - checkpoints_.front().match.tick()) / ticks_between_];
  while (match.tick() < tick) {
    const std::string block = orders_.read(offset);
    offset += block.size();
    for (const std::string_view line : split(block, '\n')) {
      if (!line.empty() && match.tick() < tick) repeat_tick(match, parse_json(line));
    }
  }
  return std::move(match);
}

void MatchHistory::set_senses(Seat seat, Senses senses) {
  const std::scoped_lock lock(mutex_);
  senses_[seat] = std::move(senses);
}

Senses MatchHistory::senses(Seat seat) const {
  const std::scoped_lock lock(mutex_);
  return senses_.contains(seat) ? senses_.at(seat) : Senses{};
}

}  // namespace holmgang::server
