#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "lab/stats/agent_numbers.hpp"
#include "lab/stats/pgn_reader.hpp"
#include "lab/stats/result_files.hpp"

namespace holmgang::lab {
namespace {

MatchOutcome outcome_of_game(const PgnGame& game) {
  const Notation notation{Notation::Kind::points, {}, Notation::Scores::chess};
  const MatchOutcome by_tag = notation.read(game.result, "", ""),
                     by_moves = notation.read(game.marker, "", "");
  if (by_tag == MatchOutcome::unreadable)
    throw InputError("the result must be 1-0, 0-1, 1/2-1/2 or *, not " + in_quotes(game.result));
  if (by_tag == MatchOutcome::blank) return by_moves;
  // A double forfeit has no marker of its own.
  if (by_moves == MatchOutcome::blank || by_moves == by_tag || by_tag == MatchOutcome::double_forfeit)
    return by_tag;
  throw InputError(fmt::format("the Result tag says {}, but the moves end in {}", in_quotes(game.result),
                               in_quotes(game.marker)));
}

bool has_set_opening(const PgnGame& game) {
  constexpr std::string_view usual_start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w";
  return game.book != 0 || (!game.fen.empty() && !game.fen.starts_with(usual_start));
}

class PgnTally {
 public:
  void add(const PgnGame& game) {
    const MatchOutcome outcome = outcome_of_game(game);
    if (!is_played(outcome)) {
      ++results_.unplayed;
    } else if (game.white.empty() || game.black.empty()) {
      throw InputError(fmt::format("the game has no {} tag", game.white.empty() ? "White" : "Black"));
    } else if (game.white == "?" || game.black == "?") {
      ++results_.unnamed;
    } else if (game.white == game.black) {
      ++results_.self_matches;
    } else if (outcome == MatchOutcome::double_forfeit) {
      results_.tally.add_double_forfeit(game.white, game.black);
    } else if (!has_set_opening(game)) {
      results_.tally.add(game.white, game.black, points_for(outcome));
    } else {
      const std::hash<std::string> hash;
      waiting_.push_back({hash(fmt::format("{}\n{}\n{}", game.event, game.fen, game.book)), hash(game.round),
                          agents_.number_of(game.white), agents_.number_of(game.black), outcome});
    }
  }

  FileResults finish() {
    tally_pairs();
    // With one game to a round, cutechess plays an opening in two rounds running.
    for (Waiting& game : waiting_) game.round = 0;
    tally_pairs();
    for (const Waiting& game : waiting_)
      results_.tally.add(agents_.name_of(game.white), agents_.name_of(game.black), points_for(game.outcome));
    return std::move(results_);
  }

 private:
  /// A game from a set opening, which may be half of a pair.
  struct Waiting {
    std::size_t opening, round;
    std::uint16_t white, black;
    MatchOutcome outcome;

    std::tuple<std::size_t, std::size_t, std::uint16_t, std::uint16_t> pair() const {
      return {opening, round, std::min(white, black), std::max(white, black)};
    }
  };

  /// Leaves the rest waiting.
  void tally_pairs() {
    std::ranges::sort(waiting_, {}, &Waiting::pair);
    std::vector<Waiting> rest;
    for (auto first = waiting_.begin(); first != waiting_.end();) {
      const auto end = std::find_if(first, waiting_.end(),
                                    [&](const Waiting& game) { return game.pair() != first->pair(); });
      if (end - first == 2 && first[0].white == first[1].black) {
        results_.tally.add_pair(agents_.name_of(first->white), agents_.name_of(first->black),
                                points_for(first[0].outcome), 1 - points_for(first[1].outcome));
      } else {
        rest.insert(rest.end(), first, end);
      }
      first = end;
    }
    waiting_ = std::move(rest);
  }

  FileResults results_;
  AgentNumbers agents_;
  std::vector<Waiting> waiting_;
};

}  // namespace

bool starts_as_pgn(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("\ufeff \t\r\n"), text.size()));
  return std::ranges::any_of(std::array{"[Event \"", "[Site \"", "[Date \"", "[Round \"", "[White \""},
                             [&](const char* tag) { return text.starts_with(tag); });
}

FileResults tally_pgn(std::string_view text, const std::string& source) {
  PgnReader reader(text, source);
  PgnTally tally;
  while (const std::optional<PgnGame> game = reader.next()) {
    try {
      tally.add(*game);
    } catch (const InputError& error) {
      throw InputError(reader.place(game->offset) + ": " + error.what());
    }
  }
  return with_place(source, [&] { return tally.finish(); });
}

}  // namespace holmgang::lab
