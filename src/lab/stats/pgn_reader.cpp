#include "lab/stats/pgn_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>

#include "holmgang/core/error.hpp"
#include "holmgang/core/text.hpp"
#include "holmgang/core/unicode.hpp"

namespace holmgang::lab {
namespace {

bool is_pgn_space(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

bool ends_pgn_token(char letter) {
  return is_pgn_space(letter) || letter == '{' || letter == '(' || letter == ')' || letter == '[' ||
         letter == ';';
}

bool is_termination_marker(std::string_view token) {
  return token == "1-0" || token == "0-1" || token == "1/2-1/2" || token == "½-½" || token == "*";
}

}  // namespace

std::string PgnReader::place(std::size_t offset) const {
  return fmt::format("{}:{}", source_, 1 + std::ranges::count(text_.substr(0, offset), '\n'));
}

std::optional<PgnGame> PgnReader::next() {
  for (skip_to_token(); at_ < text_.size(); skip_to_token()) {
    PgnGame game;
    game.offset = at_;
    const bool has_tags = text_[at_] == '[';
    read_tags(game);
    read_moves(game);
    // Other text between games is a title or a note.
    if (has_tags || !game.marker.empty()) return game;
  }
  return std::nullopt;
}

bool PgnReader::skip_to_token() {
  bool is_book = false;
  while (at_ < text_.size()) {
    const char letter = text_[at_];
    if (letter == '{') {
      const std::string_view comment = read_comment();
      is_book = is_book || comment == "book" || comment.starts_with("book,");
    } else if (letter == ';' || (letter == '%' && (at_ == 0 || text_[at_ - 1] == '\n'))) {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (is_pgn_space(letter)) {
      ++at_;
    } else {
      break;
    }
  }
  return is_book;
}

std::string_view PgnReader::read_comment() {
  const std::size_t close = text_.find('}', at_);
  const std::string_view comment = text_.substr(at_ + 1, close - at_ - 1);
  // Left open, it would swallow the games up to the end of the next comment.
  const bool holds_a_game =
      comment.find('{') != std::string_view::npos && comment.find("[White \"") != std::string_view::npos;
  if (close == std::string_view::npos || holds_a_game)
    throw InputError(place(at_) + ": a comment is never closed");
  at_ = close + 1;
  return trimmed(comment);
}

/// Many programs do not escape quotes and backslashes, so only a quote before the bracket ends the value.
std::pair<std::string_view, std::string> PgnReader::read_tag() {
  const std::size_t quote = text_.find_first_of("\"]\n", at_);
  const auto letter_at = [&](std::size_t at) { return at < text_.size() ? text_[at] : '\n'; };
  const auto after_spaces = [&](std::size_t at) { return text_.find_first_not_of(" \t", at); };
  std::string value;
  for (std::size_t at = quote + 1; letter_at(quote) == '"' && letter_at(at) != '\n'; ++at) {
    const bool is_escaped = text_[at] == '\\' && (letter_at(at + 1) == '"' || letter_at(at + 1) == '\\');
    if (is_escaped) ++at;
    if (const std::size_t bracket = text_[at] == '"' ? after_spaces(at + 1) : at;
        text_[at] == '"' && letter_at(bracket) == ']' &&
        (!is_escaped || letter_at(after_spaces(bracket + 1)) == '\n')) {
      const std::string_view name = trimmed(text_.substr(at_ + 1, quote - at_ - 1));
      at_ = bracket + 1;
      return {name, is_escaped ? value + '\\' : value};
    }
    value += text_[at];
  }
  throw InputError(place(at_) + ": a tag must be written [Name \"value\"], on one line");
}

void PgnReader::read_tags(PgnGame& game) {
  const std::array<std::pair<std::string_view, std::string*>, 6> wanted{{{"event", &game.event},
                                                                         {"round", &game.round},
                                                                         {"white", &game.white},
                                                                         {"black", &game.black},
                                                                         {"result", &game.result},
                                                                         {"fen", &game.fen}}};
  for (; at_ < text_.size() && text_[at_] == '['; skip_to_token()) {
    const std::size_t start = at_;
    auto [name, value] = read_tag();
    const std::string key = lower_case(name);
    for (const auto& [tag, field] : wanted) {
      if (tag != key) continue;
      // A tag that comes again starts the next game, as this one has no moves.
      if (!field->empty()) {
        at_ = start;
        return;
      }
      *field = trimmed(normalised(value));
    }
  }
}

void PgnReader::read_moves(PgnGame& game) {
  std::size_t moves = 0, variations = 0;
  while (at_ < text_.size() && text_[at_] != '[') {
    const std::size_t start = at_++;
    if (text_[start] == '(') {
      ++variations;
    } else if (text_[start] == ')') {
      if (variations > 0) --variations;
    } else {
      while (at_ < text_.size() && !ends_pgn_token(text_[at_])) ++at_;
      const std::string_view token = text_.substr(start, at_ - start);
      if (variations == 0 && is_termination_marker(token)) {
        game.marker = token;
        return;
      }
      if (variations == 0) boost::hash_combine(moves, std::hash<std::string_view>()(token));
    }
    if (skip_to_token() && variations == 0) game.book = moves;
  }
}

}  // namespace holmgang::lab
