#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "rules/game.hpp"

namespace holmgang::paintbol::test {

inline constexpr float one_tick = 0.1F;
inline constexpr float one_turn = 0.5F;

/// Throws, and so fails the test, if there is no value.
template <class T>
T must(std::optional<T> optional) {
  if (!optional) throw std::logic_error("expected a value");
  return std::move(*optional);
}

/// Throws unless there is exactly one item.
template <class T>
T only(const std::vector<T>& items) {
  if (items.size() != 1) throw std::logic_error("expected one item, not " + std::to_string(items.size()));
  return items.front();
}

/// A trunk 6 m tall, under a small crown.
Object tree(float x, float z, float radius = 0.5F);
/// 2.25 m tall and 3 m across.
Object bush(float x, float z);
/// A log along z, 1.36 m high: above a crouched head and a standing chest, below a standing head.
Object low_wall(float x, float z, float length = 8);

/// Raises a walkable ridge along z.
void add_ridge(Terrain& terrain, float x, float height);
void add_lake(Terrain& terrain, Vec2 low, Vec2 high);

SharedMap map_of(Terrain terrain, std::vector<Object> objects = {});
/// Flat ground, 100 m along x and 40 m along z.
Terrain field_terrain();
SharedMap field(std::vector<Object> objects = {});

struct Spot {
  float x = 0, z = 0;
  float facing = 0;
};

/// Players placed by hand, blue seats first. It can be stepped past an ending, so a team may be empty.
class Scene {
 public:
  using Script = std::function<void(Player&)>;

  Scene(const std::vector<Spot>& blue, const std::vector<Spot>& red, const Rules& rules = {},
        SharedMap map = field(), Seed seed = 1);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  Player me(Seat seat);
  Vec3 position(Seat seat) const { return state_.players[seat].position; }
  bool sees(Seat viewer, Seat target);
  /// Throws if the target is not in sight.
  SeenPlayer seen(Seat viewer, Seat target);
  Stats stats(Seat seat) const { return PaintBol::stats(state_, setup_, seat); }
  double score(Seat seat) const { return PaintBol::score(state_, setup_, seat); }
  const paintbol::Setup& setup() const { return setup_; }
  const State& state() const { return state_; }
  const detail::AgentSlot& slot(Seat seat) const;

  // Changes that bypass the rules.

  Avatar& avatar(Seat seat);
  void place(Seat seat, Spot spot);
  void set_options(Seat seat, SeatOptions options);
  /// A grenade on the ground that bursts after `seconds`.
  void plant_grenade(Seat thrower, float x, float z, float seconds = one_tick);
  /// Goes back to a state and forgets the history. The random stream runs on, so trials differ.
  void rewind(const State& state);

  /// The script acts at every turn from now on.
  void control(Seat seat, Script script);
  template <class Bot>
  void hand_to(Seat seat, Bot bot) {
    control(seat, [bot](Player& player) mutable { bot.act(player); });
  }

  void run(float seconds);
  /// Whether the condition came true within that time. It is checked after each tick.
  bool run_until(float seconds, const std::function<bool()>& condition);

  // The history.

  template <class Kind>
  std::vector<Kind> events() const {
    return of_kind<Kind>(events_);
  }
  std::vector<HitEvent> hits() const { return events<HitEvent>(); }
  std::vector<Seat> victims() const;
  /// The accepted orders that have been carried out.
  template <class Kind>
  std::vector<Kind> orders(Seat seat) const {
    return of_kind<Kind>(past_orders(seat));
  }
  /// The state that the seat's script had reported at each turn.
  const std::vector<std::string>& reports(Seat seat) const;

 private:
  struct Seated;

  template <class Kind, class Variant>
  static std::vector<Kind> of_kind(const std::vector<Variant>& all) {
    std::vector<Kind> found;
    for (const Variant& item : all) {
      if (const auto* wanted = std::get_if<Kind>(&item)) found.push_back(*wanted);
    }
    return found;
  }
  const std::vector<Action>& past_orders(Seat seat) const;
  void step();
  void forget_views();

  paintbol::Setup setup_;
  State state_;
  Orders<Action> pending_;
  Events events_;
  std::vector<std::unique_ptr<Seated>> seats_;
};

/// Aims and shoots in the coming tick. Throws if either is refused.
void fire(Scene& scene, Seat shooter, Seat target, BodyPart part = BodyPart::chest);

/// The reason for a refusal, or "(answered)".
std::string reason_of(const Answer& answer);

/// The keys of a JSON object.
std::vector<std::string> keys_of(const Value& value);

}  // namespace holmgang::paintbol::test
