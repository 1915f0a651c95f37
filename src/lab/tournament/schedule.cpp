#include "lab/tournament/schedule.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "hosting/task_maps.hpp"
#include "lab/tournament/swiss.hpp"

namespace holmgang::lab {
namespace {

constexpr AgentId nobody = 0;

std::set<AgentId> agents_in(const std::vector<Booking>& bookings) {
  std::set<AgentId> agents;
  for (const Booking& booking : bookings) agents.insert({booking.a, booking.b});
  agents.erase(nobody);
  return agents;
}

}  // namespace

MatchRecord booked_match(const TournamentRecord& tournament, const Booking& booking, MatchId id) {
  const std::int64_t index = booking.earlier + id - booking.first_id;
  const bool is_second = index % 2 == 1;
  const Seed of_round =
      booking.round == 0 ? tournament.seed : derive_seed(tournament.seed, "round", booking.round);
  // Test maps come in turn. The first is drawn, so that short runs do not all favour the same few.
  const auto on_its_map = [&](Seed drawn) {
    const std::uint64_t place = test_map_index(derive_seed(of_round, "first map")) + index / 2;
    return tournament.task.empty() && !tournament.is_card ? drawn & max_seed
                                                          : seed_on_test_map(drawn & max_seed, place);
  };
  const Seed map_seed = on_its_map(derive_seed(of_round, "map", index / 2));
  MatchRecord match{.id = id,
                    .pair = is_second ? id - 1 : id,
                    .round = booking.round,
                    .seed = map_seed,
                    .map_seed = map_seed};
  match.teams = {TeamRecord{booking.a}, TeamRecord{booking.b}};
  if (is_second && !tournament.role) std::swap(match.teams[0], match.teams[1]);
  if (is_second && tournament.role) match.seed = on_its_map(derive_seed(map_seed, "second match"));
  return match;
}

Schedule::Schedule(ResultsWriter& store, const TournamentRecord& tournament, TournamentFormat format,
                   const std::vector<AgentRecord>& field)
    : store_(store), tournament_(tournament), format_(format) {
  for (const AgentRecord& agent : field) field_.emplace(agent.id, Member{field_.size(), agent.name});
}

std::vector<int> Schedule::rounds() const {
  if (format_ != TournamentFormat::swiss) return {0};
  std::vector<int> numbers(tournament_.rounds);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

Meeting Schedule::meeting_of(AgentId one, AgentId other) const {
  if (one == nobody || other == nobody) return {std::max(one, other), nobody};
  const Member &first = field_.at(one), &second = field_.at(other);
  const bool in_order = tournament_.role ? (first.position < second.position) == (tournament_.role == 0)
                                         : first.name < second.name;
  return in_order ? Meeting(one, other) : Meeting(other, one);
}

std::vector<Booking> Schedule::booked(int round) const {
  std::vector<Booking> bookings = store_.bookings(round);
  std::erase_if(bookings, [&](const Booking& booking) {
    if (!field_.contains(booking.a) || (booking.b != nobody && !field_.contains(booking.b))) return true;
    const bool has_first_agent =
        booking.b == nobody || field_.at(booking.a).position == 0 || field_.at(booking.b).position == 0;
    return booking.earlier >= tournament_.matches_per_pair ||
           meeting_of(booking.a, booking.b).first != booking.a ||
           (format_ == TournamentFormat::gauntlet && !has_first_agent);
  });
  for (Booking& booking : bookings)
    booking.matches = std::min(booking.matches, tournament_.matches_per_pair - booking.earlier);
  return bookings;
}

std::vector<Meeting> Schedule::fixed_meetings() const {
  std::vector<Meeting> meetings;
  for (const auto& [one, first] : field_) {
    for (const auto& [other, second] : field_) {
      if (first.position < second.position &&
          (format_ == TournamentFormat::round_robin || first.position == 0))
        meetings.push_back(meeting_of(one, other));
    }
  }
  return meetings;
}

std::vector<AgentId> Schedule::ranking_before(int round) const {
  struct Total {
    std::int64_t matches = 0;
    double points = 0;
  };
  std::map<AgentId, Total> totals;
  std::map<AgentId, std::set<AgentId>> opponents;
  for (int earlier = 1; earlier < round; ++earlier) {
    for (const Booking& booking : booked(earlier)) {
      if (booking.b == nobody) continue;
      const auto [matches, points_a, points_b] = store_.played(booking);
      totals[booking.a].matches += matches;
      totals[booking.a].points += points_a;
      totals[booking.b].matches += matches;
      totals[booking.b].points += points_b;
      opponents[booking.a].insert(booking.b);
      opponents[booking.b].insert(booking.a);
    }
  }
  // Shares rather than sums, so that a bye is worth nothing either way.
  const auto share = [](const Total& total) {
    return total.matches == 0 ? 0.5 : total.points / static_cast<double>(total.matches);
  };
  std::vector<std::tuple<double, double, Seed, AgentId>> keys;
  for (const auto& [id, member] : field_) {
    Total of_opponents;
    for (const AgentId opponent : opponents[id]) {
      of_opponents.matches += totals[opponent].matches;
      of_opponents.points += totals[opponent].points;
    }
    keys.emplace_back(-share(totals[id]), -share(of_opponents),
                      derive_seed(tournament_.seed, "lot of " + member.name), id);
  }
  std::ranges::sort(keys);
  std::vector<AgentId> ranking;
  ranking.reserve(keys.size());
  for (const auto& key : keys) ranking.push_back(std::get<3>(key));
  return ranking;
}

std::vector<Meeting> Schedule::new_swiss_meetings(int round) const {
  const std::set<AgentId> busy = agents_in(booked(round));
  if (busy.size() == field_.size()) return {};
  std::set<Meeting> met;
  for (const int any : rounds()) {
    for (const Booking& booking : booked(any)) met.emplace(booking.a, booking.b);
  }
  const std::vector<AgentId> ranking = ranking_before(round);
  std::vector<AgentId> waiting = ranking;
  std::erase_if(waiting, [&](AgentId id) { return busy.contains(id); });

  std::vector<Meeting> meetings;
  if (waiting.size() % 2 == 1 && busy.empty()) {
    waiting.push_back(nobody);
  } else if (waiting.size() % 2 == 1) {
    // A latecomer would get a bye in every round, so a neighbour in the ranking plays twice instead.
    const AgentId late = waiting.back();
    waiting.pop_back();
    const auto remoteness = [&](AgentId id) {
      return std::pair(met.contains(meeting_of(late, id)),
                       std::abs(std::ranges::find(ranking, id) - std::ranges::find(ranking, late)));
    };
    const auto order = [&](AgentId id) { return std::pair(remoteness(id), field_.at(id).name); };
    meetings.push_back(meeting_of(late, std::ranges::min(busy, {}, order)));
  }
  const auto meeting_at = [&](std::size_t one, std::size_t other) {
    return meeting_of(waiting[one], waiting[other]);
  };
  const auto have_met = [&](std::size_t one, std::size_t other) {
    return met.contains(meeting_at(one, other));
  };
  for (const auto& [one, other] : pair_neighbours(waiting.size(), have_met))
    meetings.push_back(meeting_at(one, other));
  return meetings;
}

std::vector<Booking> Schedule::book(int round) {
  std::map<Meeting, std::int64_t> counts;
  for (const Meeting& meeting : round == 0 ? fixed_meetings() : new_swiss_meetings(round))
    counts[meeting] = 0;
  for (const Booking& booking : booked(round)) {
    const Meeting meeting{booking.a, booking.b};
    counts[meeting] += booking.b == nobody ? tournament_.matches_per_pair : booking.matches;
  }
  std::vector<Booking> added;
  for (const auto& [meeting, count] : counts) {
    if (count >= tournament_.matches_per_pair) continue;
    const std::int64_t missing = meeting.second == nobody ? 0 : tournament_.matches_per_pair - count;
    added.push_back({round, meeting.first, meeting.second, 0, count, missing});
  }
  if (!added.empty()) store_.book(added);
  return booked(round);
}

Schedule::Size Schedule::size() const {
  Size total;
  for (const int round : rounds()) {
    const std::vector<Booking> bookings = booked(round);
    std::size_t meetings = round == 0 ? fixed_meetings().size() : 0;
    for (const Booking& booking : bookings) {
      total.played += store_.played(booking).matches;
      if (round > 0 && booking.b != nobody && booking.earlier == 0) ++meetings;
    }
    if (round > 0) meetings += (field_.size() - agents_in(bookings).size() + (bookings.empty() ? 0 : 1)) / 2;
    total.wanted += static_cast<std::int64_t>(meetings) * tournament_.matches_per_pair;
  }
  return total;
}

}  // namespace holmgang::lab
