#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "holmgang/ai/estimate.hpp"
#include "holmgang/core/value.hpp"
#include "lab/stats/agent_numbers.hpp"
#include "lab/stats/pair_table.hpp"

namespace holmgang::lab {

/// Results between named agents. Its size depends on who met whom, not on how often. Points are 1, 0.5 or 0
/// for `a`; other points, an agent that meets itself, or one agent too many, throw InputError.
class ResultTally {
 public:
  /// Counts by the half-points of the agent whose name sorts first.
  struct Pairing {
    std::array<std::uint32_t, 3> singles{};
    std::array<std::uint32_t, 5> pairs{};
    std::uint32_t double_forfeits = 0;

    /// Without the double forfeits.
    std::uint32_t matches() const {
      return singles[0] + singles[1] + singles[2] +
             2 * (pairs[0] + pairs[1] + pairs[2] + pairs[3] + pairs[4]);
    }
    std::uint32_t half_points() const {
      return singles[1] + 2 * singles[2] + pairs[1] + 2 * pairs[2] + 3 * pairs[3] + 4 * pairs[4];
    }
  };

  /// A match that is independent of all others.
  void add(std::string_view a, std::string_view b, double points, std::int64_t times = 1);
  /// Two matches on one map. Both points are `a`'s, whichever side it had.
  void add_pair(std::string_view a, std::string_view b, double first_points, double second_points,
                std::int64_t times = 1);
  /// A match that both lost. It counts among their matches, but says nothing of who is the stronger.
  void add_double_forfeit(std::string_view a, std::string_view b);

  /// In order, so that nothing depends on the order of results.
  std::vector<std::string> names() const;
  /// Null unless they met, and `a` sorts first.
  const Pairing* find(std::string_view a, std::string_view b) const;
  /// With the two agents' places in `names`, in order of `a`, and then of `b`.
  void for_each(const std::function<void(std::uint16_t a, std::uint16_t b, const Pairing&)>& visit) const;
  std::size_t pairings() const { return pairings_.size(); }

 private:
  Pairing& pairing_of(std::string_view a, std::string_view b);

  AgentNumbers numbers_;
  PairTable<Pairing> pairings_;
};

/// Why a rating is less than a measurement: the results set no limit to it on one side, or on both.
enum class RatingFlag : std::uint8_t {
  none,
  unbeaten,  ///< It won every match.
  winless,   ///< It lost every match.
  one_sided  ///< It belongs to a set of agents whose matches against the main field all went one way.
};

/// "unbeaten", "winless", "one-sided", or empty.
std::string flag_name(RatingFlag flag);

struct Rating {
  std::string name;
  double elo = 0;
  double low = 0;  ///< The 95% interval.
  double high = 0;
  std::int64_t matches = 0;
  double points = 0;
  int group = 0;  ///< Counts from 0. Ratings in different groups cannot be compared.
  int rank = 1;   ///< In its group. Equal ratings share one.
  RatingFlag flag = RatingFlag::none;
  std::optional<ai::Estimate> lead;  ///< Over the next in its group. The anchor has no bearing on it.
};

/// One agent beats another beyond chance.
struct CycleWin {
  std::size_t winner = 0, loser = 0;  ///< Places in the ratings' `agents`.
  double share = 0;                   ///< The winner's, of their points.
  std::int64_t matches = 0;
};

/// A beats B, B beats C and C beats A.
using Cycle = std::array<CycleWin, 3>;

struct Ratings {
  std::vector<Rating> agents;  ///< Best first. Only those with a result.
  int groups = 0;              ///< Sets of agents with no match between them, double forfeits apart.
  bool has_double_forfeits = false;
  std::vector<Cycle> cycles;  ///< The clearest few, in that order.
  bool has_more_cycles = false;
};

/// Bradley-Terry maximum likelihood on the Elo scale. Each group has mean 0, but in the anchor's it is the
/// anchor that has 0. Throws InputError for an anchor without results.
Ratings rate(const ResultTally& tally, const std::optional<std::string>& anchor = std::nullopt);

/// What a reader must know about flags, groups and cycles, in whole sentences. Empty for well-posed results.
std::vector<std::string> caveats_of(const Ratings& ratings);

/// The keys `cycles` and `more_cycles` of a JSON document.
Value cycles_json(const Ratings& ratings);

}  // namespace holmgang::lab
