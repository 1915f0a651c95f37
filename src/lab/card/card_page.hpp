#pragma once

#include "holmgang/engine/replay.hpp"
#include "lab/card/card.hpp"
#include "lab/report/json_stream.hpp"

namespace holmgang::lab {

/// The card's figures and findings, as docs/files.md lists them. Faults have their errors only with `errors`.
Value card_json(const Card& card, const TournamentRecord& record, bool errors);

/// What `write` writes, to go within another page. Empty if it throws InputError, as for a match that cannot
/// be rebuilt, or if it would make that page too large to send by mail.
std::string inner_replay_page(const std::function<void(const TextSink&)>& write);

struct CardPageOptions {
  bool logs = false;  ///< Whether it has the agent's errors and logs.
  /// Writes a page that plays the replay, as `server::write_page` does. Without it, the card has only the
  /// command that shows the typical loss.
  std::function<void(const Replay&, const TextSink&)> write_replay_page;
};

/// One offline file, which names none of the user's folders.
void write_card_page(const Registry& registry, Card card, const ResultsReader& results,
                     const CardPageOptions& options, const TextSink& sink);

}  // namespace holmgang::lab
