#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace holmgang::lab {

/// What ratings need of a game in Portable Game Notation. A missing tag is empty.
struct PgnGame {
  std::size_t offset = 0;  ///< Of its first tag.
  std::string event, round, white, black, result, fen;
  std::string_view marker;  ///< The result that ends its moves.
  std::size_t book = 0;     ///< A hash of the moves up to the last with the comment "book", or 0.
};

/// Reads the tags and finds the end of each game. Moves are not checked, so it may be of any game.
class PgnReader {
 public:
  /// The text must outlast the reader. `source` is the name that messages give.
  PgnReader(std::string_view text, std::string source) : text_(text), source_(std::move(source)) {}

  /// Throws InputError for a broken tag or an open comment.
  std::optional<PgnGame> next();
  /// "file:line", for messages. It takes time in proportion to the offset.
  std::string place(std::size_t offset) const;

 private:
  /// Passes spaces and comments. Returns whether one of them was "book".
  bool skip_to_token();
  std::string_view read_comment();
  std::pair<std::string_view, std::string> read_tag();
  void read_tags(PgnGame& game);
  void read_moves(PgnGame& game);

  std::string_view text_;
  std::string source_;
  std::size_t at_ = 0;
};

}  // namespace holmgang::lab
