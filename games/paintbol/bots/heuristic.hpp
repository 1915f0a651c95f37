#pragma once

#include "bots/common.hpp"
#include "bots/knowledge.hpp"
#include "holmgang/ai/state_machine.hpp"

namespace holmgang::paintbol {

enum class Tactic : std::uint8_t { explore, follow, investigate, hunt, ambush, fight, take_cover };
constexpr auto names_of(Tactic /*unused*/) {
  return std::array{"explore", "follow", "investigate", "hunt", "ambush", "fight", "take_cover"};
}

/// A behaviour tree decides what matters most each turn: dodging, then attacking and talking. Beneath it, a
/// state machine of tactics decides where to go.
struct HeuristicBot {
  struct Memory {
    ai::MachineMemory<Tactic> machine;
    Reflexes reflexes;
    Knowledge knowledge;
    std::optional<Vec3> goal;
    std::optional<Seat> attacked;  ///< Whom it attacked last turn, with a good chance.
    float next_talk = 0;
    float next_throw = 0;

    void fields(Fields& f);
  };

  /// One turn's view of things.
  struct Turn {
    Player& me;
    const Handicap& handicap;
    Memory& memory;
    std::vector<SeenPlayer> enemies;  ///< In sight and noticed, nearest first.

    /// The best shot on offer. `shot.clear` is false if there is none.
    SeenPlayer target;
    BodyPart part = BodyPart::chest;
    HitChance shot;

    /// Whether the enemy has this bot in its sector of sight.
    bool watched_by(const SeenPlayer& enemy) const;
  };

  Handicap parameters;
  Memory memory;

  void act(Player& me);
};

/// Updates the state machine, which gives this turn's move or stance.
void follow_tactic(HeuristicBot::Turn& turn);

}  // namespace holmgang::paintbol
