#include "hosting/reported_states.hpp"

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"

namespace holmgang {

std::vector<std::vector<std::string>> sample_reported_states(const Replay& replay, int period) {
  std::vector<std::vector<std::string>> samples(replay.config().seats.size());
  replay.for_each_moment([&](const Moment& moment) {
    // A moment shows what was reported before its tick, so tick 1 is the first with states.
    if (moment.tick == 0 || ((moment.tick - 1) % period != 0 && moment.tick != replay.last_tick())) return;
    const Value::List& states = moment.agent_states.list();
    if (states.size() != samples.size())
      throw InputError("the replay is corrupt: its agents' states do not match its seats");
    for (std::size_t seat = 0; seat < states.size(); ++seat) {
      if (!trimmed(states[seat].text()).empty()) samples[seat].push_back(states[seat].text());
    }
  });
  return samples;
}

}  // namespace holmgang
