#include "hosting/hosted_match.hpp"

#include <algorithm>
#include <system_error>

namespace holmgang {
namespace {

constexpr std::chrono::milliseconds look_period{20};

}  // namespace

HostedMatch::HostedMatch(Match& match, const Programs& programs, const MatchHooks& hooks)
    : match_(match), hooks_(hooks) {
  for (Seat seat = 0; seat < match.layout().seats(); ++seat) {
    const std::string& program = match.config().seats[seat].program;
    if (!program.empty())
      seats_.emplace_back(match, seat, programs.launch(program), programs.hosting(), hooks);
  }
  wait_for_all();
}

void HostedMatch::step(detail::Stopwatch* stopwatch) {
  if (match_.over()) return;
  if (match_.at_turn()) ask_all();
  match_.step(stopwatch);
  if (match_.over()) ask_all();
}

void HostedMatch::tend() {
  serve_all({});
  for (ProcessSeat& seat : seats_) seat.inspect(0);
}

void HostedMatch::ask_all() {
  if (hooks_.heartbeat) hooks_.heartbeat();
  for (ProcessSeat& seat : seats_) seat.ask();
  wait_for_all();
}

void HostedMatch::wait_for_all() {
  using std::chrono::steady_clock;
  while (std::ranges::any_of(seats_, &ProcessSeat::awaited)) {
    serve_all(std::chrono::ceil<std::chrono::milliseconds>(last_look_ + look_period - steady_clock::now()));
    const steady_clock::duration passed = steady_clock::now() - last_look_;
    if (passed < look_period) continue;
    // A long gap means that the engine was held up or suspended, which is no agent's sleep.
    const std::chrono::duration<double> counted = std::min<steady_clock::duration>(passed, 5 * look_period);
    for (ProcessSeat& seat : seats_) seat.inspect(counted.count());
    if (hooks_.heartbeat) hooks_.heartbeat();
    last_look_ = steady_clock::now();
  }
}

void HostedMatch::serve_all(std::chrono::milliseconds longest_wait) {
  std::vector<pollfd> watched;
  watched.reserve(seats_.size() * ProcessSeat::Watched().size());
  for (const ProcessSeat& seat : seats_) {
    for (const pollfd& one : seat.watched()) watched.push_back(one);
  }
  const bool at_once = longest_wait.count() < 0 || std::ranges::any_of(seats_, &ProcessSeat::has_backlog);
  if (poll(watched.data(), watched.size(), at_once ? 0 : static_cast<int>(longest_wait.count())) < 0 &&
      errno != EINTR)
    throw std::system_error(errno, std::generic_category(), "cannot wait for the agents");

  auto next = watched.begin();
  for (ProcessSeat& seat : seats_) {
    ProcessSeat::Watched polled{};
    for (pollfd& one : polled) one = *next++;
    seat.serve(polled);
  }
}

MatchResult HostedMatch::result() const {
  MatchResult result = match_.result();
  for (TeamResult& team : result.teams) {
    for (PlayerResult& player : team.players) {
      const auto hosted = std::ranges::find(seats_, player.seat, &ProcessSeat::seat);
      if (hosted != seats_.end()) player.log = hosted->log().ending();
    }
  }
  return result;
}

}  // namespace holmgang
