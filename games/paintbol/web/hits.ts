// A seat is told of no hit but that it has fallen. This reads the rest from what a person's stream shows.
import { bearing, distance, distanceInSpace, type Seat, type Timed, turnBetween, type Vec3 } from "holmgang";
import { noisesHeard } from "./knowledge";
import { type Attack, type Event, type Match, named, type Player, playerIn, teamOf } from "./shapes";

/** A shot that ends this near to a player's axis has struck its body, in metres. */
export const ON_THE_BODY = 0.5;
/** An enemy who aims, and faces a player within this many degrees, seems to aim at it. */
const SQUARELY = 12;
const SHOT_REMEMBERED_SECONDS = 3;

export interface SeenHit {
  /** As it last stood. */
  victim: Player;
  attack: Attack;
  /** A grenade does not show who threw it. */
  attacker?: Seat;
}

/** The other players whom that attack reached, and who were gone with it. None in a spectator's stream, which has hits. */
export function hitsSeen(event: Timed<Event>, match: Match): SeenHit[] {
  const { seat: person, rules } = match.header;
  if (person === null || !["shot", "melee", "burst"].includes(event.type)) return [];
  const [before, after] = [match.at(event.tick - 1).frame, match.at(event.tick).frame];
  const gone = before.players.filter(({ seat, shielded }) => !shielded && !playerIn(after, seat));
  if (event.type === "burst") {
    return gone
      .filter(({ position }) => distanceInSpace(position, event.position) <= rules.grenade_radius)
      .map((victim) => ({ victim, attack: "grenade" }));
  }
  if (event.type !== "shot" && event.type !== "melee") return [];
  const attacker = playerIn(before, event.seat);
  const isReached = ({ seat, position }: Player) =>
    event.type === "shot"
      ? distance(position, event.to) < ON_THE_BODY
      : !!attacker &&
        teamOf(match, seat) !== teamOf(match, event.seat) &&
        distance(position, attacker.position) <= rules.melee_range &&
        degreesAside(attacker, position) <= rules.melee_arc / 2;
  return gone.filter(isReached).map((victim) => ({ victim, attack: event.type, attacker: event.seat }));
}

const degreesAside = ({ position, facing }: Player, point: Vec3) =>
  Math.abs(turnBetween(facing, bearing(position, point)));

/** A sign of where a hit came from. Only one that was seen has a `position`. */
export interface Clue {
  direction: number;
  words: string;
  position?: Vec3;
}

/** The strongest of those that `me` had on `tick`, the last before it fell. */
export function cluesTo(me: Player, match: Match, tick: number): Clue[] {
  const { rules } = match.header;
  const { players, grenades } = match.at(tick).frame;
  const seen = (position: Vec3, words: string) => ({
    position,
    words,
    direction: bearing(me.position, position),
  });
  const enemies = players.filter(({ seat }) => teamOf(match, seat) !== teamOf(match, me.seat));
  const byStrength: Clue[][] = [
    grenades
      .filter(
        ({ landed, position }) => landed && distanceInSpace(position, me.position) <= rules.grenade_radius,
      )
      .map(({ position }) => seen(position, "a grenade lay here")),
    enemies
      .filter(
        (enemy) => ["aim", "shoot"].includes(enemy.action) && degreesAside(enemy, me.position) < SQUARELY,
      )
      .map(({ seat, position }) => seen(position, `${named(match, seat)} was aiming at you`)),
    enemies
      .filter((enemy) => degreesAside(enemy, me.position) <= rules.field_of_view / 2)
      .map(({ seat, position }) => seen(position, `${named(match, seat)} was facing you`)),
    noisesHeard(match, me.seat, tick, SHOT_REMEMBERED_SECONDS)
      .filter(({ action }) => action === "shoot")
      .slice(0, 1)
      .map(({ direction }) => ({ direction, words: "the last shot that you heard" })),
  ];
  return byStrength.find((clues) => clues.length > 0) ?? [];
}
