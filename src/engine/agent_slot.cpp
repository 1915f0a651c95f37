#include "holmgang/detail/seat_link.hpp"

#include "engine/replay/seat_journal.hpp"

namespace holmgang::detail {
namespace {

/// Never cuts within a character.
std::string_view as_label(std::string_view text) {
  if (text.size() <= longest_label) return text;
  std::size_t length = longest_label;
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xc0U) == 0x80) --length;
  return text.substr(0, length);
}

}  // namespace

void AgentSlot::refuse(ConstRef order, const std::string& reason) {
  if (invalid_actions++ == 0 && !crashed) error = reason;
  if (journal != nullptr) journal->refuse(order, reason);
}

void AgentSlot::report(std::string_view name) {
  // An agent in another process repeats its state in every message, so only a new one is news.
  if (state == as_label(name)) return;
  state = as_label(name);
  dormant = false;
}

void AgentSlot::draw(Drawing drawing) {
  if (std::ssize(drawings) >= most_drawings_in_a_turn || drawn >= most_drawings_in_a_match) return;
  if (find_invalid(ref_to(drawing))) return;
  if (auto* label = std::get_if<DrawText>(&drawing)) label->text = std::string(as_label(label->text));
  if (const auto* grid = std::get_if<DrawGrid>(&drawing))
    drawn += static_cast<int>(grid->shades.size()) / cells_in_a_drawing;
  drawings.push_back(std::move(drawing));
  ++drawn;
}

void AgentSlot::fields(Fields& f) {
  f("random", random);
  f("state", state);
  f("dormant", dormant);
  f("invalid_actions", invalid_actions).range(0, 2e9);
  f("timeouts", timeouts).range(0, 2e9);
  f("crashed", crashed);
  f("error", error);
  f("drawings", drawings);
  f("drawn", drawn).range(0, 2e9);
}

}  // namespace holmgang::detail
