#include "lab/tournament/swiss.hpp"

#include <algorithm>
#include <bit>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace holmgang::lab {
namespace {

using OpenMeetings = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using HaveMet = std::function<bool(std::size_t, std::size_t)>;

constexpr auto without_mate = static_cast<std::size_t>(-1);

/// From the top, each that has no mate takes the next that it may.
void mate_greedily(std::vector<std::size_t>& mates, const HaveMet& have_met) {
  for (std::size_t one = 0; one < mates.size(); ++one) {
    for (std::size_t other = one + 1; mates[one] == without_mate && other < mates.size(); ++other) {
      if (mates[other] != without_mate || have_met(one, other)) continue;
      mates[one] = other;
      mates[other] = one;
    }
  }
}

/// Regroups pairs to give the rest mates too (Edmonds' algorithm), joining only places within `reach`.
void mate_the_rest(std::vector<std::size_t>& mates, const HaveMet& have_met, std::size_t reach) {
  OpenMeetings graph(mates.size());
  for (std::size_t one = 0; one < mates.size(); ++one) {
    for (std::size_t other = one + 1; other < mates.size(); ++other) {
      if (mates[one] == other || (other - one <= reach && !have_met(one, other)))
        boost::add_edge(one, other, graph);
    }
  }
  const auto indices = boost::get(boost::vertex_index, std::as_const(graph));
  boost::edmonds_augmenting_path_finder<OpenMeetings, std::size_t*, std::remove_const_t<decltype(indices)>>
      finder(graph, mates.data(), indices);
  while (finder.augment_matching()) {
  }
  finder.get_current_matching(mates.data());
}

}  // namespace

std::vector<RankPair> pair_neighbours(std::size_t count, const HaveMet& have_met) {
  std::vector<std::size_t> mates(count, without_mate);
  mate_greedily(mates, have_met);
  for (std::size_t reach = 2; reach < 2 * count && std::ranges::count(mates, without_mate) > 0; reach *= 2)
    mate_the_rest(mates, have_met, reach);
  mate_greedily(mates, [](std::size_t /*one*/, std::size_t /*other*/) { return false; });

  std::vector<RankPair> pairs;
  for (std::size_t place = 0; place < count; ++place) {
    if (place < mates[place]) pairs.emplace_back(place, mates[place]);
  }
  return pairs;
}

int default_swiss_rounds(std::size_t agents) {
  return static_cast<int>(std::min<std::size_t>(std::bit_width(agents - 1) + 2, agents - 1 + agents % 2));
}

}  // namespace holmgang::lab
