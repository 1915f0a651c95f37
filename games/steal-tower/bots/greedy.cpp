#include "bots/greedy.hpp"

#include <algorithm>

#include "bots/common.hpp"

namespace holmgang::steal_tower {
namespace {

/// How many of the nearest items are tried as the first stop of a trip, as the second, and so on. Beside
/// them, so is every warehouse. Beyond these stops only the nearest of all is, which bounds the search.
constexpr std::array branching{5, 3, 2, 2};

/// Trips whose rates are this close are chosen among by lot. A symmetric field is full of ties, and the first
/// in a list would always be the same rival's warehouse.
constexpr float near_tie = 0.02F;

/// A trip so far.
struct Progress {
  int site = 0;
  int stops = 0;
  int load = 0;
  float seconds = 0;
  float boost_left = 0;
  float worth = 0;
};

/// A depth-first search over trips that end at home.
class TripPlanner {
 public:
  /// `seconds_out` went into this trip already. They count, or any load would send it home.
  TripPlanner(const Player& me, float spite, float seconds_out)
      : me_(me),
        rules_(me.rules()),
        talents_(me.talents()),
        distances_(me.briefing().partial_distances.empty() ? me.briefing().distances
                                                           : me.briefing().partial_distances),
        home_(me.home().id),
        needed_(me.needed()),
        seconds_out_(seconds_out + 0.1F) {
    for (const Site& log : me.logs()) stops_.push_back({log});
    for (const Site& booster : me.boosters()) stops_.push_back({booster});
    const auto rivals = static_cast<float>(me.builders().size() - 1);
    for (const SeenBuilder& rival : me.builders()) {
      // A log that one rival loses does nothing against the others.
      if (me.loot_at(rival) > 0) stops_.push_back({rival.warehouse, rival.stock, 1 + spite / rivals});
    }
  }

  /// None if there is nothing to fetch and nothing to bring home.
  std::optional<Site> first_stop(Random& random) {
    const Progress start{
        .load = me_.load(), .boost_left = me_.self().boost, .worth = static_cast<float>(me_.load())};
    std::optional<Site> best;
    float best_rate = 0;
    const auto weigh = [&](const Site& site, float rate) {
      rate *= random.uniform(1, 1 + near_tie);
      if (rate > best_rate) std::tie(best, best_rate) = std::pair(site, rate);
    };
    if (start.load > 0)
      weigh(me_.home(), rate_of(start, me_.path_to(me_.home().position, partial_paths).length));
    for_promising(
        start, [&](const Stop& stop) { return ground_distance(me_.position(), stop.site.position); },
        [&](Stop& stop) {
          weigh(stop.site,
                best_rate_through(stop, start, me_.path_to(stop.site.position, partial_paths).length));
        });
    return best;
  }

 private:
  struct Stop {
    Site site;
    int logs = 1;
    float worth_of_log = 1;
    bool visited = false;
  };

  void travel(Progress& trip, float metres) const {
    const float boosted = std::min(trip.boost_left, metres / (talents_.speed * rules_.boost));
    trip.seconds += metres / talents_.speed - boosted * (rules_.boost - 1);
    trip.boost_left -= boosted;
  }

  /// Every trip that finishes the tower is better than all that do not.
  float rate_of(Progress trip, float metres_home) const {
    travel(trip, metres_home);
    const float finishing = trip.load >= needed_ ? 1e6F : 0;
    const float seconds = trip.seconds + rules_.unload_time + seconds_out_;
    return (finishing + trip.worth) / seconds;
  }

  bool is_of_use(const Stop& stop, const Progress& trip) const {
    if (stop.visited || trip.load >= needed_) return false;
    if (stop.site.kind == SiteKind::booster) return trip.boost_left == 0;
    return trip.load < (stop.site.kind == SiteKind::log ? talents_.field_load : talents_.theft_load);
  }

  void for_promising(const Progress& trip, const auto& distance_to, const auto& visit) {
    std::array<std::pair<float, Stop*>, branching[0]> nearest;
    const bool branches = trip.stops < std::ssize(branching);
    const auto wanted = nearest.begin() + (branches ? branching.at(trip.stops) : 1);
    nearest.fill({HUGE_VALF, nullptr});
    for (Stop& stop : stops_) {
      if (!is_of_use(stop, trip)) continue;
      if (branches && stop.site.kind == SiteKind::warehouse) {
        visit(stop);
        continue;
      }
      std::pair<float, Stop*> carried(distance_to(stop), &stop);
      for (auto place = nearest.begin(); place != wanted; ++place) {
        if (carried.first < place->first) std::swap(carried, *place);
      }
    }
    for (auto place = nearest.begin(); place != wanted && place->second != nullptr; ++place)
      visit(*place->second);
  }

  float best_rate_through(Stop& stop, Progress trip, float metres) {
    travel(trip, metres);
    trip.site = stop.site.id;
    ++trip.stops;
    if (stop.site.kind == SiteKind::booster) {
      trip.boost_left = rules_.boost_time;
    } else {
      const bool is_theft = stop.site.kind == SiteKind::warehouse;
      const int logs = is_theft ? std::min(stop.logs, talents_.theft_load - trip.load) : 1;
      trip.load += logs;
      trip.worth += static_cast<float>(logs) * stop.worth_of_log;
      trip.seconds += is_theft ? rules_.steal_time : 0;
    }
    const std::vector<float>& onward = distances_[trip.site];
    float best = rate_of(trip, onward[home_]);
    stop.visited = true;
    for_promising(
        trip, [&](const Stop& next) { return onward[next.site.id]; },
        [&](Stop& next) { best = std::max(best, best_rate_through(next, trip, onward[next.site.id])); });
    stop.visited = false;
    return best;
  }

  const Player& me_;
  const Rules& rules_;
  Talents talents_;
  const std::vector<std::vector<float>>& distances_;
  int home_, needed_;
  float seconds_out_;
  std::vector<Stop> stops_;
};

}  // namespace

void GreedyBot::act(Player& me) {
  const int deeds = deeds_of(me);
  const auto open = static_cast<int>(
      std::ranges::count_if(me.builders(), [&](const SeenBuilder& rival) { return me.loot_at(rival) > 0; }));
  const bool has_news = deeds != memory.deeds || (open > memory.open_warehouses && !is_working(me));
  memory.deeds = deeds;
  memory.open_warehouses = open;
  if (me.load() == 0 && ground_distance(me.position(), me.home().position) <= warehouse_reach)
    memory.left_home = me.time();
  if (has_news || !memory.next_stop || !offers(me, *memory.next_stop))
    memory.next_stop =
        TripPlanner(me, parameters.spite, me.time() - memory.left_home).first_stop(me.random());
  if (memory.next_stop) {
    head_for(me, *memory.next_stop);
    me.report(state_name_for(me, *memory.next_stop));
    return;
  }
  // The field is bare, so it waits where a log will come back.
  std::vector<Site> spots = me.briefing().sites;
  std::erase_if(spots, [](const Site& site) { return site.kind != SiteKind::log; });
  if (const std::optional<Trip> trip = me.nearest(spots, partial_paths)) head_for(me, trip->site);
  me.report("wait");
}

}  // namespace holmgang::steal_tower
