#include "league/play/pairings.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "league/marks/marks.hpp"

namespace holmgang::league {
namespace {

/// In a small class, more would only repeat what is known.
constexpr int most_pairs_with_one_peer = 2;

/// Pairs by how many their entrant has played before.
using PairsByTurn = std::multimap<int, MissingPair>;

/// Returns whether any is missing.
bool add_staff_pairs(const Contender& contender, SubmissionId submission, const LeagueSettings& settings,
                     PairsByTurn& pairs) {
  const MatchKind kind = deciding_kind(contender);
  const int bots = static_cast<int>(settings.staff.size());
  const std::size_t before = pairs.size();
  for (int turn = 0; turn < bots; ++turn) {
    // The anchor comes first, so that the first pair gives a rating.
    const StaffBot& bot = settings.staff[(settings.anchor() + turn) % settings.staff.size()];
    std::vector<bool> is_played(settings.pairs_with_staff(kind));
    for (const PairResult& pair : counted_pairs(contender, bot, kind, settings))
      is_played.at(pair.pairing.number) = true;
    for (int number = 0; number < std::ssize(is_played); ++number) {
      if (!is_played[number])
        pairs.emplace(number * bots + turn,
                      MissingPair{{kind, submission, 0, bot.digest, number}, contender.entry.id});
    }
  }
  return pairs.size() > before;
}

struct Peer {
  EntrantId entrant = 0;
  SubmissionId submission = 0;
  double elo = 0;
  bool is_ready = false;  ///< Whether it is rated, and done with the staff.
  int pairs = 0;
  std::map<SubmissionId, int> met;

  int times_met(const Peer& other) const {
    const auto found = met.find(other.submission);
    return found == met.end() ? 0 : found->second;
  }
};

/// Null if it has met them all enough.
const Peer* best_rival(const Peer& peer, const std::vector<Peer*>& ready, const std::set<const Peer*>& paired,
                       int wanted) {
  // In Elo. A pair that serves both is worth a wider gap.
  constexpr double cost_of_serving_one = 150, cost_of_a_rematch = 300;
  const Peer* best = nullptr;
  double least = 0;
  for (const Peer* other : ready) {
    const int met = peer.times_met(*other);
    if (other == &peer || met >= most_pairs_with_one_peer) continue;
    const bool serves_both = other->pairs < wanted && !paired.contains(other);
    // An upload that has played more than it needs is asked less and less.
    const double cost =
        std::abs(other->elo - peer.elo) + met * cost_of_a_rematch +
        (serves_both ? 0 : cost_of_serving_one * (1 + static_cast<double>(other->pairs) / wanted));
    if (best != nullptr && cost >= least) continue;
    best = other;
    least = cost;
  }
  return best;
}

void add_peer_pairs(std::map<SubmissionId, Peer>& peers, const LeagueSettings& settings, PairsByTurn& pairs) {
  std::vector<Peer*> ready;
  for (auto& [submission, peer] : peers) {
    if (peer.is_ready) ready.push_back(&peer);
  }
  std::ranges::sort(ready, {},
                    [](const Peer* peer) { return std::tuple(peer->pairs, -peer->elo, peer->submission); });
  const int staff_turns = settings.staff_pairs * static_cast<int>(settings.staff.size());
  std::set<const Peer*> paired;
  for (const Peer* peer : ready) {
    if (peer->pairs >= settings.peer_pairs || paired.contains(peer)) continue;
    const Peer* rival = best_rival(*peer, ready, paired, settings.peer_pairs);
    if (rival == nullptr) continue;
    paired.insert({peer, rival});
    const auto [first, second] = std::minmax(peer->submission, rival->submission);
    pairs.emplace(
        staff_turns + peer->pairs,
        MissingPair{
            {MatchKind::ranked, first, second, "", peer->times_met(*rival)}, peer->entrant, rival->entrant});
  }
}

}  // namespace

MissingPlay missing_play(const std::vector<Contender>& contenders, const LeagueSettings& settings) {
  PairsByTurn pairs;
  std::map<SubmissionId, Peer> peers;
  for (const Contender& contender : contenders) {
    const Entry& entry = contender.entry;
    if (!entry.playing) continue;
    Peer& peer = peers[entry.playing->id];
    peer.entrant = entry.id;
    peer.submission = entry.playing->id;
    peer.elo = entry.elo.value_or(ai::Estimate{}).value;
    peer.is_ready = !add_staff_pairs(contender, peer.submission, settings, pairs) && entry.elo;
    for (const PairResult& pair : contender.against_peers) {
      Peer& rival = peers[pair.pairing.rival];
      ++peer.pairs;
      ++rival.pairs;
      ++peer.met[pair.pairing.rival];
      ++rival.met[peer.submission];
    }
  }
  MissingPlay missing{.matches = 2 * std::ssize(pairs)};
  add_peer_pairs(peers, settings, pairs);
  if (pairs.empty()) return {};
  const int wanted =
      std::min(settings.peer_pairs, most_pairs_with_one_peer * (static_cast<int>(peers.size()) - 1));
  for (const auto& [submission, peer] : peers) missing.matches += std::max(0, wanted - peer.pairs);
  missing.pairs.reserve(pairs.size());
  for (auto& [turn, pair] : pairs) missing.pairs.push_back(std::move(pair));
  return missing;
}

}  // namespace holmgang::league
