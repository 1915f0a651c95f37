#include <algorithm>
#include <glm/common.hpp>

#include "encoding/situation.hpp"
#include "holmgang/encoding/choices.hpp"

namespace holmgang::paintbol::encoded {
namespace {

constexpr float leg_length = 12;
constexpr float blind_throw = 20;

enum class Part : std::uint8_t { move, gait, face, attack, talk, relay, symbol };

/// The eight directions run clockwise from `ahead`. With `objectives`, the sites follow, and then the flags.
/// With `cover`, `to_cover` and `hide` come last.
enum class Move : std::uint8_t {
  carry_on,
  stop,
  ahead,
  ahead_right,
  right,
  back_right,
  back,
  back_left,
  left,
  ahead_left,
  to_enemy,
  from_enemy,
  to_ally,
  to_noise,
  to_report,
  to_middle
};
constexpr auto names_of(Move /*unused*/) {
  return std::array{"carry_on", "stop",      "ahead",     "ahead_right", "right",    "back_right",
                    "back",     "back_left", "left",      "ahead_left",  "to_enemy", "from_enemy",
                    "to_ally",  "to_noise",  "to_report", "to_middle"};
}

enum class Gait : std::uint8_t { keep, crouch, walk, run };
constexpr auto names_of(Gait /*unused*/) { return std::array{"keep", "crouch", "walk", "run"}; }

/// The enemies' slots follow.
enum class Face : std::uint8_t { keep, stop_aiming, left, right, back, noise };
constexpr auto names_of(Face /*unused*/) {
  return std::array{"keep", "stop_aiming", "left", "right", "back", "noise"};
}

/// In the mode `orders`, the denial of each site follows, and then `take_command`.
enum class Weapon : std::uint8_t { none, shoot_chest, shoot_head, melee, grenade, grenade_ahead };
constexpr auto names_of(Weapon /*unused*/) {
  return std::array{"none", "shoot_chest", "shoot_head", "melee", "grenade", "grenade_ahead"};
}

enum class Voice : std::uint8_t { silent, whisper, call, shout };
constexpr auto names_of(Voice /*unused*/) { return std::array{"silent", "whisper", "call", "shout"}; }
constexpr std::array shares_of_talk_range{0.F, 0.1F, 0.3F, 1.F};

/// With `objectives`, an order to each site follows.
enum class Relay : std::uint8_t { nothing, senses };
constexpr auto names_of(Relay /*unused*/) { return std::array{"nothing", "senses"}; }

/// The vocabulary follows.
enum class Symbol : std::uint8_t { none };
constexpr auto names_of(Symbol /*unused*/) { return std::array{"none"}; }

class Menu {
 public:
  explicit Menu(const Situation& now)
      : now_(now),
        me_(now.me),
        self_(me_.observation().me),
        may_talk_(me_.rules().talk && !me_.briefing().options.mute) {}

  bool offers(Part part, int choice) const {
    if (self_.status != Status::playing) return false;
    switch (part) {
      case Part::move:
        if (self_.captain && me_.rules().captain_stays()) return false;
        if (hides(choice)) return now_.hiding.has_value();
        if (seeks_cover(choice)) return !now_.covered && site_here() != nullptr;
        if (slot_in<Move>(choice) >= 0) return objective(slot_in<Move>(choice)).has_value();
        return offers(static_cast<Move>(choice));
      case Part::gait:
        return true;
      case Part::face:
        if (slot_in<Face>(choice) >= 0) return slot_in<Face>(choice) < std::ssize(now_.enemies);
        return offers(static_cast<Face>(choice));
      case Part::attack:
        if (takes_command(choice)) return !self_.captain;
        if (slot_in<Weapon>(choice) >= 0) return self_.can_deny;
        return !self_.carries_flag && offers(static_cast<Weapon>(choice));
      case Part::relay:
        return may_talk_ && !now_.options.symbols_only;
      default:
        return may_talk_;
    }
  }

  void order(std::span<const int> choices) const {
    const auto pick = [&](Part part) { return chosen(*this, choices, part); };
    const int attack = pick(Part::attack), denial = slot_in<Weapon>(attack);
    move(takes_command(attack) ? Move::stop : static_cast<Move>(pick(Part::move)),
         static_cast<Gait>(pick(Part::gait)));
    face_and_attack(pick(Part::face), denial >= 0 ? Weapon::none : static_cast<Weapon>(attack));
    if (takes_command(attack)) {
      me_.take_command();
    } else if (denial >= 0) {
      me_.deny(denial);
    }
    if (const int voice = pick(Part::talk); voice != 0)
      talk(shares_of_talk_range.at(voice), pick(Part::relay), slot_in<Symbol>(pick(Part::symbol)));
  }

 private:
  static bool takes_command(int attack) { return slot_in<Weapon>(attack) == order_sites; }

  bool seeks_cover(int move) const {
    return slot_in<Move>(move) == std::ssize(now_.sites) + std::ssize(now_.flags);
  }

  bool hides(int move) const { return seeks_cover(move - 1); }

  const Site* site_here() const {
    const auto site =
        std::ranges::find_if(now_.sites, [&](const Site& one) { return one.contains(self_.position); });
    return site == now_.sites.end() ? nullptr : &*site;
  }

  /// Beside the nearest object in sight that stands in its site, or else in the site's middle.
  Vec3 cover_in(const Site& site) const {
    Vec3 place = site.position;
    float least = HUGE_VALF;
    for (const SeenObject& object : me_.seen_objects()) {
      const float distance = ground_distance(object.position, self_.position);
      if (distance >= least || ground_distance(object.position, site.position) > 0.9F * site.radius) continue;
      least = distance;
      place = ahead(object.position, bearing(object.position, site.position), 0.2F);
    }
    return place;
  }

  std::optional<Vec3> objective(int slot) const {
    const auto sites = static_cast<int>(now_.sites.size());
    return slot < sites ? now_.sites[slot].position : now_.flags[slot - sites];
  }

  bool offers_noise() const { return now_.options.noise_shortcuts && !me_.noises().empty(); }
  bool offers(Move choice) const {
    if (choice == Move::to_enemy || choice == Move::from_enemy) return !now_.enemies.empty();
    if (choice == Move::to_ally) return !now_.allies.empty();
    if (choice == Move::to_noise) return offers_noise();
    return choice != Move::to_report || now_.has_reports();
  }
  bool offers(Face choice) const {
    if (choice == Face::stop_aiming) return self_.aiming.has_value();
    return choice != Face::noise || offers_noise();
  }
  bool offers(Weapon choice) const {
    if (choice == Weapon::grenade_ahead) return self_.grenades > 0;
    if (now_.enemies.empty()) return false;
    if (choice == Weapon::grenade) return self_.grenades > 0;
    if (choice == Weapon::melee && me_.distance_to(now_.enemies.front().position) >= me_.rules().melee_range)
      return false;
    return self_.cooldown == 0;
  }

  Vec3 leg(float direction) const { return ahead(self_.position, direction, leg_length); }

  Vec3 destination(Move choice) const {
    if (seeks_cover(static_cast<int>(choice))) return cover_in(*site_here());
    if (const int slot = slot_in<Move>(static_cast<int>(choice)); slot >= 0)
      return objective(slot).value_or(self_.position);
    switch (choice) {
      case Move::to_enemy:
        return now_.enemies.front().position;
      case Move::from_enemy:
        return leg(bearing(now_.enemies.front().position, self_.position));
      case Move::to_ally:
        return now_.allies.front().position;
      case Move::to_noise:
        return leg(now_.noises().front().noise.direction);
      case Move::to_report:
        return now_.reports().front();
      case Move::to_middle:
        return now_.middle();
      default:
        return leg(self_.facing +
                   45.F * static_cast<float>(static_cast<int>(choice) - static_cast<int>(Move::ahead)));
    }
  }

  void move(Move choice, Gait gait) const {
    const std::optional<Journey>& journey = now_.journey;
    const Pace of_stance = self_.stance == Stance::crouched ? Pace::crouch : Pace::walk;
    const Pace present = journey ? journey->pace : of_stance;
    const Pace pace = gait == Gait::keep ? present : static_cast<Pace>(static_cast<int>(gait) - 1);
    if (hides(static_cast<int>(choice)) && now_.hiding) {
      me_.order(*now_.hiding);
    } else if (choice != Move::carry_on && choice != Move::stop) {
      const Vec2 goal = glm::clamp(on_ground(destination(choice)), Vec2(0), me_.map_size());
      me_.order(MoveTo{goal.x, goal.y, pace});
    } else if (!journey) {
      if (pace == Pace::crouch && present != Pace::crouch) me_.crouch();
      if (pace != Pace::crouch && present == Pace::crouch) me_.stand();
    } else if (choice == Move::stop) {
      me_.stop();
    } else if (pace != present) {
      me_.order(MoveTo{journey->destination.x, journey->destination.y, pace});
    }
  }

  /// The enemy that was chosen, else the one aimed at, else the nearest.
  const SeenPlayer& target(int slot) const {
    if (slot >= 0) return now_.enemies[slot];
    const auto held =
        std::ranges::find(now_.enemies, self_.aiming ? self_.aiming->target : -1, &SeenPlayer::id);
    return held == now_.enemies.end() ? now_.enemies.front() : *held;
  }

  void turn(Face choice) const {
    if (choice == Face::stop_aiming) me_.stop_aiming();
    if (choice == Face::left) me_.look(wrap_degrees(self_.facing - 90));
    if (choice == Face::right) me_.look(wrap_degrees(self_.facing + 90));
    if (choice == Face::back) me_.look(wrap_degrees(self_.facing + 180));
    if (choice == Face::noise) me_.look(now_.noises().front().noise.direction);
  }

  void face_and_attack(int face, Weapon weapon) const {
    const int slot = slot_in<Face>(face);
    if (weapon == Weapon::shoot_chest || weapon == Weapon::shoot_head) {
      me_.aim(target(slot), weapon == Weapon::shoot_head ? BodyPart::head : BodyPart::chest);
      me_.shoot();
    } else if (weapon == Weapon::melee) {
      me_.aim(now_.enemies.front());
      me_.melee();
    } else if (slot >= 0) {
      me_.aim(target(slot));
    } else {
      turn(static_cast<Face>(face));
    }
    if (weapon == Weapon::grenade) me_.throw_grenade_at(target(slot).position);
    if (weapon == Weapon::grenade_ahead)
      me_.throw_grenade_at(ahead(self_.position, self_.facing, blind_throw));
  }

  void talk(float share, int relay, int symbol) const {
    Communicate message{.range = share * me_.rules().talk_range};
    if (const int slot = slot_in<Relay>(relay); slot >= 0) {
      message.information = {Order{me_.team(), now_.sites[slot].id}};
    } else if (static_cast<Relay>(relay) == Relay::senses) {
      std::vector<Item>& items = message.information;
      items.reserve(me_.seen_players().size() + me_.noises().size());
      if (now_.options.objectives) {
        items.insert(items.end(), me_.seen_sites().begin(), me_.seen_sites().end());
        items.insert(items.end(), me_.seen_flags().begin(), me_.seen_flags().end());
      }
      items.insert(items.end(), now_.enemies.begin(), now_.enemies.end());
      items.insert(items.end(), now_.allies.begin(), now_.allies.end());
      items.insert(items.end(), me_.noises().begin(), me_.noises().end());
      items.resize(std::min<std::size_t>(items.size(), most_message_items));
    }
    if (symbol >= 0) message.symbols = {symbol};
    me_.order(std::move(message));
  }

  const Situation& now_;
  Player& me_;
  const Self& self_;
  bool may_talk_;
};

}  // namespace

std::vector<ActionPart> action_parts(const Rules& rules, const EncoderOptions& options) {
  std::vector parts{action_part<Move>("move"),
                    action_part<Gait>("gait"),
                    action_part<Face>("face", "enemy", options.enemy_slots),
                    action_part<Weapon>("attack"),
                    action_part<Voice>("talk"),
                    action_part<Relay>("relay")};
  if (rules.vocabulary > 0) parts.push_back(action_part<Symbol>("symbol", "symbol", rules.vocabulary));
  const auto part = [&](Part which) -> ActionPart& { return parts[static_cast<int>(which)]; };
  if (options.objectives) {
    add_slots(part(Part::move), "site", site_slots(rules));
    add_slots(part(Part::move), "flag", flag_slots(rules));
    add_slots(part(Part::relay), "order", site_slots(rules));
  }
  if (options.objectives && rules.mode == Mode::orders) {
    add_slots(part(Part::attack), "deny", order_sites);
    part(Part::attack).choices.emplace_back("take_command");
  }
  if (std::vector<std::string>& moves = part(Part::move).choices; options.cover)
    moves.insert(moves.end(), {"to_cover", "hide"});
  return parts;
}

void write_choices(const Situation& now, const Encoding& encoding, std::span<std::uint8_t> mask) {
  write_mask<Part>(encoding, Menu(now), mask);
}

void give_orders(const Situation& now, std::span<const int> choices) { Menu(now).order(choices); }

}  // namespace holmgang::paintbol::encoded
