#include "hosting/reported_states.hpp"

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {
namespace {

/// A tick shows what was reported before it, so tick 1 is the first with states.
bool is_sampled(int tick, int period, bool is_last) {
  return tick > 0 && ((tick - 1) % period == 0 || is_last);
}

}  // namespace

std::vector<std::vector<std::string>> sample_reported_states(const Replay& replay, int period) {
  std::vector<std::vector<std::string>> samples(replay.config().seats.size());
  replay.for_each_moment([&](const Moment& moment) {
    if (!is_sampled(moment.tick, period, moment.tick == replay.last_tick())) return;
    const Value::List& states = moment.agent_states.list();
    if (states.size() != samples.size())
      throw InputError("the replay is corrupt: its agents' states do not match its seats");
    for (std::size_t seat = 0; seat < states.size(); ++seat) {
      if (!trimmed(states[seat].text()).empty()) samples[seat].push_back(states[seat].text());
    }
  });
  return samples;
}

void sample_reported_states(const Match& match, int period, std::vector<std::vector<std::string>>& samples) {
  if (!is_sampled(match.tick(), period, match.over())) return;
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    if (!trimmed(match.agent_state(seat)).empty()) samples.at(seat).push_back(match.agent_state(seat));
  }
}

}  // namespace holmgang
