#include <algorithm>
#include <iterator>

#include "encoding/situation.hpp"
#include "holmgang/encoding/rows.hpp"

namespace holmgang::paintbol::encoded {
namespace {

/// Aiming for longer gains next to nothing.
constexpr float steady_seconds = 2;
constexpr float footing_distance = 8;
constexpr float messages_in_a_crowd = 4;

struct MeBlock {
  bool alive = false, playing = false;
  float time = 0, lives = 0, grenades = 0, cooldown = 0;
  bool crouched = false, moving = false, running = false, aiming = false;
  float aim_time = 0;

  void fields(Fields& f) {
    f("alive", alive).help("It has lives left");
    f("playing", playing).help("It is in the world; otherwise every later group is zero");
    f("time", time).help("As a share of the time limit");
    f("lives", lives).help("As a share of those at the start");
    f("grenades", grenades).help("Likewise");
    f("cooldown", cooldown).help("The share that is left of it");
    f("crouched", crouched);
    f("moving", moving);
    f("running", running);
    f("aiming", aiming);
    f("aim_time", aim_time).help("1 from 2 s on");
  }
};

struct RayBlock {
  float distance = 0;
  bool object = false, walkable = false;

  void fields(Fields& f) {
    f("distance", distance).help("Level from the eyes, to the ground or an object; from left to right");
    f("object", object).help("An object stops it");
    f("walkable", walkable).help("The ground 8 m along it, or where it is stopped if that is nearer");
  }
};

struct PlayerBlock {
  bool seen = false;
  Place place;
  float faces_me = 0;
  bool crouched = false, moving = false, fighting = false;

  void fields(Fields& f) {
    f("seen", seen);
    place.fields(f);
    f("faces_me", faces_me).range(-1, 1).help("1 straight at me, -1 straight away");
    f("crouched", crouched);
    f("moving", moving);
    f("fighting", fighting).help("It aims or attacks");
  }
};

struct EnemyBlock {
  PlayerBlock player;
  bool aimed_at = false, within_reach = false;
  float chest_chance = 0, head_chance = 0;

  void fields(Fields& f) {
    player.fields(f);
    f("aimed_at", aimed_at);
    f("within_reach", within_reach).help("Of melee");
    f("chest_chance", chest_chance).help("That a shot at the chest hits now; 0 if something is in the way");
    f("head_chance", head_chance).help("The same for a shot at the head");
  }
};

struct NoiseBlock {
  bool heard = false;
  Relative direction;
  bool near = false, run = false, shot = false, talk = false, by_ally = false;

  void fields(Fields& f) {
    f("heard", heard);
    direction.fields(f);
    f("near", near).help("Of a kind that carries no further than walking");
    f("run", run);
    f("shot", shot);
    f("talk", talk);
    f("by_ally", by_ally).help("An ally is in sight in that direction");
  }
};

struct ThingBlock {
  bool present = false;
  Place place;

  void fields(Fields& f) {
    f("present", present);
    place.fields(f);
  }
};

struct GrenadeBlock {
  ThingBlock thing;
  bool landed = false, within_burst = false;

  void fields(Fields& f) {
    thing.fields(f);
    f("landed", landed);
    f("within_burst", within_burst);
  }
};

struct SpeechBlock {
  float heard = 0;
  Relative direction;

  void fields(Fields& f) {
    f("heard", heard).help("A quarter for each message; the direction is their mean");
    direction.fields(f);
  }
};

struct VoiceBlock {
  bool ally = false, captain = false;

  void fields(Fields& f) {
    f("ally", ally).help("An ally said the symbol, as the rule voices lets it know");
    f("captain", captain);
  }
};

struct CoverBlock {
  bool beside_object = false, can_hide = false;

  void fields(Fields& f) {
    f("beside_object", beside_object).help("In a team mode, crouching still here conceals it");
    f("can_hide", can_hide).help("From the nearest enemy, within a turn");
  }
};

MeBlock me_block(const Situation& now) {
  const Observation& sensed = now.me.observation();
  const Self& me = sensed.me;
  const Rules& rules = now.me.rules();
  return {.alive = me.status != Status::out,
          .playing = me.status == Status::playing,
          .time = share_of(sensed.time, rules.time_limit),
          .lives = share_of(me.lives, rules.lives),
          .grenades = share_of(me.grenades, rules.grenades),
          .cooldown = share_of(me.cooldown, rules.cooldown),
          .crouched = me.stance == Stance::crouched,
          .moving = me.moving,
          .running = now.journey && now.journey->pace == Pace::run,
          .aiming = me.aiming.has_value(),
          .aim_time = me.aiming ? me.aiming->time / steady_seconds : 0};
}

/// The fan keeps to the sector of sight, and meets no players, so it shows nothing that is hidden.
class Fan {
 public:
  /// Inlined, it would look up the thread's own fan again for each ray.
  [[gnu::noinline]] static Fan& of_thread() {
    thread_local Fan fan;
    return fan;
  }

  std::span<const RayBlock> cast(const World& world, const Player& me, int rays) {
    const float facing = me.facing(), field_of_view = me.rules().field_of_view;
    const Eye eye(me.eyes(), facing, me.rules().sight_range, field_of_view);
    directions_.resize(rays);
    for (int ray = 0; ray < rays; ++ray)
      directions_[ray] = heading(facing + (share_of(2 * ray + 1, 2 * rays) - 0.5F) * field_of_view);
    world.rays.cast_fan(eye, directions_, hits_);
    blocks_.resize(rays);
    for (int ray = 0; ray < rays; ++ray) {
      const std::optional<RayHit>& hit = hits_[ray];
      const float share = hit ? hit->share : 1;
      const Vec2 footing =
          on_ground(eye.position()) + directions_[ray] * std::min(footing_distance, share * eye.range());
      blocks_[ray] = {share, hit && hit->object,
                      world.terrain.contains(footing) && world.walkable[world.terrain.cell_at(footing)]};
    }
    return blocks_;
  }

 private:
  std::vector<Vec2> directions_;
  std::vector<std::optional<RayHit>> hits_;
  std::vector<RayBlock> blocks_;
};

PlayerBlock player_block(const Standpoint& here, const SeenPlayer& player) {
  using enum Activity;
  const Activity deed = player.action;
  return {.seen = true,
          .place = here.place_of(player.position),
          .faces_me = here.faced_by(player.position, player.facing),
          .crouched = player.stance == Stance::crouched,
          .moving = deed == crouch || deed == walk || deed == run,
          .fighting = deed == aim || deed == shoot || deed == melee || deed == throw_grenade};
}

EnemyBlock enemy_block(const Player& me, const Standpoint& here, const SeenPlayer& enemy) {
  const auto chance_at = [&](BodyPart part) {
    const HitChance shot = me.hit_chance(enemy, part).value_or(HitChance{});
    return shot.clear ? shot.chance : 0;
  };
  const std::optional<Aiming>& aiming = me.aiming();
  return {.player = player_block(here, enemy),
          .aimed_at = aiming && aiming->target == enemy.id,
          .within_reach = me.distance_to(enemy.position) < me.rules().melee_range,
          .chest_chance = chance_at(BodyPart::chest),
          .head_chance = chance_at(BodyPart::head)};
}

NoiseBlock noise_block(const Standpoint& here, const HeardNoise& heard) {
  const Activity cause = heard.noise.action;
  return {.heard = true,
          .direction = here.towards(heard.noise.direction),
          .near = cause != Activity::communicate && noise_reach(cause) <= noise_reach(Activity::walk),
          .run = cause == Activity::run,
          .shot = cause == Activity::shoot,
          .talk = cause == Activity::communicate,
          .by_ally = heard.by_ally};
}

GrenadeBlock nearest_grenade(const Player& me, const Standpoint& here) {
  const auto distance = [&](const SeenGrenade& grenade) { return me.distance_to(grenade.position); };
  const auto nearest = std::ranges::min_element(me.seen_grenades(), {}, distance);
  if (nearest == me.seen_grenades().end()) return {};
  return {{true, here.place_of(nearest->position)},
          nearest->landed,
          distance(*nearest) < me.rules().grenade_radius};
}

/// Of the messages that carry the symbol, or of all.
SpeechBlock speech_block(std::span<const Message> messages, const Standpoint& here,
                         std::optional<int> symbol) {
  float count = 0;
  Vec2 sum{};
  for (const Message& message : messages) {
    if (symbol && std::ranges::find(message.symbols, *symbol) == message.symbols.end()) continue;
    ++count;
    if (message.direction) sum += heading(*message.direction);
  }
  if (count == 0) return {};
  return {count / messages_in_a_crowd, here.relative(sum / count)};
}

VoiceBlock voice_block(std::span<const Message> messages, int symbol) {
  VoiceBlock block;
  for (const Message& message : messages) {
    if (std::ranges::count(message.symbols, symbol) == 0) continue;
    block.ally = block.ally || message.speaker.has_value();
    block.captain = block.captain || message.from_captain;
  }
  return block;
}

}  // namespace

std::vector<FeatureGroup> observation_groups(const Rules& rules, const EncoderOptions& options) {
  std::vector groups{blocks<MeBlock>("me"),
                     blocks<Place>("middle"),
                     blocks<RayBlock>("ray", options.rays),
                     blocks<EnemyBlock>("enemy", options.enemy_slots),
                     blocks<PlayerBlock>("ally", options.ally_slots),
                     blocks<GrenadeBlock>("grenade"),
                     blocks<NoiseBlock>("noise", options.noise_slots),
                     blocks<SpeechBlock>("messages"),
                     blocks<ThingBlock>("report", options.report_slots),
                     blocks<SpeechBlock>("symbol", rules.vocabulary)};
  if (options.objectives) std::ranges::move(objective_groups(rules, options), std::back_inserter(groups));
  if (options.symbols_only) groups.push_back(blocks<VoiceBlock>("symbol_voice", rules.vocabulary));
  if (options.cover) groups.push_back(blocks<CoverBlock>("cover"));
  return groups;
}

void write_observation(const Situation& now, const World& world, const Encoding& encoding,
                       std::span<float> observation) {
  const Player& me = now.me;
  const Rules& rules = me.rules();
  RowWriter row(encoding.observation, observation);
  row.put(me_block(now));
  if (!me.playing()) return;

  const Standpoint here(me.position(), me.facing(), rules.sight_range);
  row.put(Standpoint(me.position(), me.facing(), glm::length(me.map_size()) / 2).place_of(now.middle()));
  row.fill_from(Fan::of_thread().cast(world, me, now.options.rays), std::identity{});
  row.fill_from(now.enemies, [&](const SeenPlayer& enemy) { return enemy_block(me, here, enemy); });
  row.fill_from(now.allies, [&](const SeenPlayer& ally) { return player_block(here, ally); });
  row.put(nearest_grenade(me, here));
  row.fill_from(now.noises(), [&](const HeardNoise& heard) { return noise_block(here, heard); });
  row.put(speech_block(me.messages(), here, std::nullopt));
  row.fill_from(now.reports(), [&](Vec3 place) { return ThingBlock{true, here.place_of(place)}; });
  row.fill(me.messages().empty() ? 0 : rules.vocabulary,
           [&](std::size_t symbol) { return speech_block(me.messages(), here, static_cast<int>(symbol)); });
  if (now.options.objectives) write_objectives(now, row);
  if (now.options.symbols_only) {
    row.fill(rules.vocabulary,
             [&](std::size_t symbol) { return voice_block(me.messages(), static_cast<int>(symbol)); });
  }
  if (now.options.cover) row.put(CoverBlock{now.covered, now.hiding.has_value()});
}

}  // namespace holmgang::paintbol::encoded
