// The game as a neural network meets it, in holmgang.parallel_env: a row of numbers in, one choice out.

#include <holmgang/encoding/choices.hpp>
#include <holmgang/encoding/rows.hpp>

#include "rules/game.hpp"

namespace holmgang::my_game {
namespace {

constexpr int gem_slots = 3;
constexpr float metres_to_go = 5;

enum class Choice : std::uint8_t { wait, dig, east, south, west, north };
constexpr auto names_of(Choice /*unused*/) {
  return std::array{"wait", "dig", "east", "south", "west", "north"};
}

// A block's numbers run from 0 to 1.

struct MinerBlock {
  Pose pose;
  float score = 0;

  void fields(Fields& f) {
    pose.fields(f);
    f("score", score).help("As a share of the goal");
  }
};

struct GemBlock {
  bool present = false;
  Place place;

  void fields(Fields& f) {
    f("present", present);
    place.fields(f);
  }
};

MinerBlock block_of(const Miner& miner, const Game::Setup& setup) {
  return {Pose::of(on_ground(miner.position), miner.facing, setup.map->terrain().size()),
          share_of(miner.score, setup.rules.goal)};
}

/// The order that a choice stands for. The slots of the nearest gems follow the named choices.
std::optional<Api::Action> order_for(const Player& me, int choice) {
  const Observation& seen = me.observation();
  if (const int slot = slot_in<Choice>(choice); slot >= 0) {
    if (slot >= std::ssize(seen.gems)) return std::nullopt;
    return MoveTo{seen.gems[slot].position.x, seen.gems[slot].position.z};
  }
  if (static_cast<Choice>(choice) == Choice::wait) return std::nullopt;
  if (static_cast<Choice>(choice) == Choice::dig) return Dig{};
  const int quarter_turns = choice - static_cast<int>(Choice::east);
  const Vec3 goal = ahead(seen.me.position, 90.F * static_cast<float>(quarter_turns), metres_to_go);
  return MoveTo{goal.x, goal.z};
}

class GameEncoder final : public EncoderFor<Game> {
 public:
  GameEncoder(const Rules& rules, const Layout& layout, const TeamRewards& rewards)
      : EncoderFor(
            {.options = to_value(ref_to(rewards)),
             .turns_per_step = 2,
             .observation = {blocks<MatchClock>("match"), blocks<MinerBlock>("me"),
                             blocks<MinerBlock>("rival", layout.seats() - 1),
                             blocks<GemBlock>("gem", gem_slots)},
             .actions = {action_part<Choice>("do", "gem", gem_slots)},
             .state = {blocks<MinerBlock>("player", layout.seats()), blocks<Pose>("gem", rules.gems)}}),
        rewards_(rewards) {}

  void observe(const Perspective<Game>& view, std::span<float> numbers,
               std::span<std::uint8_t> mask) const override {
    const Observation& seen = view.me.observation();
    const Standpoint here(seen.me.position, 0, view.setup.rules.sight);
    RowWriter row(encoding().observation, numbers);
    row.put(MatchClock{share_of(seen.time, view.setup.rules.time_limit)});
    row.put(block_of(seen.me, view.setup));
    row.fill_from(seen.rivals, [&](const Miner& rival) { return block_of(rival, view.setup); });
    row.fill_from(seen.gems, [&](const Gem& gem) { return GemBlock{true, here.place_of(gem.position)}; });
    for (int choice = 0; choice < std::ssize(mask); ++choice) {
      const std::optional<Api::Action> order = order_for(view.me, choice);
      mask[choice] = choice == 0 || (order && view.me.can(*order)) ? 1 : 0;
    }
  }

  void act(const Perspective<Game>& view, std::span<const int> choices) const override {
    if (const std::optional<Api::Action> order = order_for(view.me, choices[0])) view.me.order(*order);
  }

  /// What each seat has earned so far. Its reward is the change in that.
  void merits(const State& state, const Game::Setup& setup, std::span<double> merits) const override {
    for (Seat seat = 0; seat < setup.layout.seats(); ++seat) merits[seat] = Game::score(state, setup, seat);
    rewards_.apply(setup.layout, state.ending, merits);
  }

  /// The whole match, secrets included, for a critic.
  void survey(const State& state, const Game::Setup& setup, std::span<float> numbers) const override {
    RowWriter row(encoding().state, numbers);
    row.fill_from(Game::frame(state, setup, std::nullopt).players,
                  [&](const Miner& miner) { return block_of(miner, setup); });
    row.fill_from(state.gems, [&](Vec2 gem) { return Pose::of(gem, 0, setup.map->terrain().size()); });
  }

 private:
  TeamRewards rewards_;
};

}  // namespace

std::unique_ptr<EncoderFor<Game>> Game::encoder(const Rules& rules, const Layout& layout,
                                                const EncoderOptions& options) {
  return std::make_unique<GameEncoder>(rules, layout, options);
}

}  // namespace holmgang::my_game
