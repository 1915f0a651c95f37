#include <algorithm>

#include "bots/tactician/tactician.hpp"

// A message starts with its speaker, as a seen player who communicates. The enemies in its sight follow. A
// leader ends with its objective, as an object of no size.
namespace holmgang::paintbol::tactician {
namespace {

constexpr float loudest_voice = 25;
/// Between messages. The calm one is well within the time for which an ally is remembered.
constexpr float calm_pause = 4, urgent_pause = 1;

const SeenPlayer* speaker_of(const Message& message) {
  const SeenPlayer* first = message.items.empty() ? nullptr : std::get_if<SeenPlayer>(&message.items.front());
  return first != nullptr && first->action == Activity::communicate ? first : nullptr;
}

/// Whether the voice came from there, allowing for a turn's movement.
bool came_from(const Player& me, float direction, Vec3 place) {
  const Vec3 heard = ahead(me.position(), direction, me.distance_to(place));
  return ground_distance(heard, place) < me.rules().run_speed + 1;
}

bool believes(const Turn& turn, const Message& message) {
  const Player& me = turn.me;
  if (const SeenPlayer* speaker = speaker_of(message)) {
    const bool wanted = speaker->team == me.team() ? turn.parameters.teamwork : turn.parameters.eavesdrop;
    return wanted && (!message.direction || came_from(me, *message.direction, speaker->position));
  }
  // Allies that are other agents may not say who they are.
  const auto spoke = [&](const Sighting& ally) {
    return message.direction && came_from(me, *message.direction, ally.player.position);
  };
  return turn.parameters.teamwork && std::ranges::any_of(turn.memory.knowledge.allies, spoke);
}

void take_orders(Turn& turn, const Message& message) {
  Squad& squad = turn.memory.squad;
  const SeenPlayer* speaker = speaker_of(message);
  if (speaker == nullptr || speaker->team != turn.me.team() || speaker->id > squad.leader) return;
  const auto* marker = std::get_if<SeenObject>(&message.items.back());
  if (marker == nullptr || marker->size != Vec3(0)) return;
  const Vec3 objective = kept_on_map(turn.me, marker->position);
  if (squad.objective == objective) return;
  squad.objective = objective;
  turn.memory.post.reset();
  turn.memory.turns_at_post = 0;
}

/// Just enough to reach the allies nearby, wherever they have got to. 0 if there are none.
float voice_needed(const Turn& turn) {
  float range = 0;
  for (const Sighting& ally : turn.memory.knowledge.allies) {
    const float drift = 3 + turn.me.rules().crouch_speed * (turn.me.time() - ally.time);
    const float reach = turn.me.distance_to(ally.player.position) + drift;
    if (reach < loudest_voice) range = std::max(range, reach);
  }
  return std::min(range, turn.me.rules().talk_range);
}

}  // namespace

std::vector<Message> listen(Turn& turn) {
  std::vector<Message> believed;
  for (const Message& message : turn.me.messages()) {
    if (!believes(turn, message)) continue;
    take_orders(turn, message);
    believed.push_back(message);
  }
  return believed;
}

void choose_leader(Turn& turn) {
  const bool led = turn.leads();
  Seat& leader = turn.memory.squad.leader;
  leader = turn.me.id();
  if (!turn.parameters.teamwork) return;
  for (const Sighting& ally : turn.memory.knowledge.allies) leader = std::min(leader, ally.player.id);
  // The middle of the squad is the leader's post.
  if (turn.leads() != led) turn.memory.post.reset();
}

void speak(Turn& turn) {
  Player& me = turn.me;
  Squad& squad = turn.memory.squad;
  const float sooner = turn.enemies.empty() ? 0 : calm_pause - urgent_pause;
  if (!turn.parameters.teamwork || !me.rules().talk || me.time() < squad.next_talk - sooner) return;
  const float range = voice_needed(turn);
  if (range == 0) return;
  std::vector<Item> items{
      SeenPlayer{me.id(), me.team(), me.position(), me.facing(), me.stance(), Activity::communicate}};
  items.insert(items.end(), turn.enemies.begin(), turn.enemies.end());
  items.resize(std::min<std::size_t>(items.size(), most_message_items - 1));
  if (turn.leads() && squad.objective) items.emplace_back(SeenObject{.position = *squad.objective});
  me.communicate(range, std::move(items));
  squad.next_talk = me.time() + calm_pause;
}

}  // namespace holmgang::paintbol::tactician
