#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/stats/result_cells.hpp"

// The headings of a table of results, and which of them are twins: one for each side.
namespace holmgang::lab {

using HeadingWords = std::initializer_list<std::string_view>;

/// How a table tells its two sides apart.
enum class SideNaming : std::uint8_t { order, venue, position, chess, corner, decided };

/// Two headings are twins if they differ only in such marks, as home_score and away_score do.
struct SideMarks {
  SideNaming naming;
  std::string_view first, second;
  bool stands_alone = true;  ///< As a whole heading. H, A, 1 and 2 head odds.
};

inline constexpr auto side_marks = std::to_array<SideMarks>({{SideNaming::order, "a", "b"},
                                                             {SideNaming::order, "1", "2", false},
                                                             {SideNaming::order, "p1", "p2"},
                                                             {SideNaming::order, "one", "two"},
                                                             {SideNaming::order, "first", "second"},
                                                             {SideNaming::venue, "home", "away"},
                                                             {SideNaming::venue, "home", "visitor"},
                                                             {SideNaming::venue, "home", "visiting"},
                                                             {SideNaming::venue, "home", "road"},
                                                             {SideNaming::venue, "h", "a", false},
                                                             {SideNaming::venue, "h", "v", false},
                                                             {SideNaming::position, "left", "right"},
                                                             {SideNaming::position, "l", "r", false},
                                                             {SideNaming::chess, "white", "black"},
                                                             {SideNaming::chess, "w", "b", false},
                                                             {SideNaming::corner, "red", "blue"},
                                                             {SideNaming::corner, "r", "b", false},
                                                             {SideNaming::decided, "winner", "loser"},
                                                             {SideNaming::decided, "winning", "losing"},
                                                             {SideNaming::decided, "w", "l", false}});

inline constexpr auto side_nouns =
    std::to_array<std::string_view>({"team", "player", "agent", "model", "engine", "bot", "club", "fighter",
                                     "item", "system", "option", "competitor", "contestant", "candidate"});

/// What twin columns hold. Of the first three, only the best that a table has is used.
enum class TwinContent : std::uint8_t { names, sides, ids, scores, flags, points, other };

struct TwinColumns {
  std::size_t first = 0, second = 0;
  SideNaming naming = SideNaming::order;
  TwinContent content = TwinContent::other;
};

/// A row that may be the header.
class Headings {
 public:
  explicit Headings(const std::vector<std::string>& cells) : cells_(cells) {
    for (std::size_t i = 0; i < cells.size(); ++i) by_key_[word_key(cells[i])].push_back(i);
  }

  const std::vector<std::string>& cells() const { return cells_; }

  std::optional<std::size_t> first_of(HeadingWords keys) const;

  /// As a user names it: PTS#2 is the second column that is headed PTS.
  std::optional<std::size_t> named(std::string_view name) const;

  /// What `named` finds it by.
  std::string name_of(std::size_t column) const;

  void check_unique(std::size_t column) const;

  std::vector<TwinColumns> twins() const;

 private:
  const std::vector<std::string>& cells_;
  std::map<std::string, std::vector<std::size_t>, std::less<>> by_key_;
};

}  // namespace holmgang::lab
