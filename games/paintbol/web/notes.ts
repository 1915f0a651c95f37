// Lines of the feed. The timeline marks hits in a deathmatch, and objectives in the team modes.
import { distance, type Note, rounded, type Timed } from "holmgang";
import { hitsSeen } from "./hits";
import { givenIn, latestGiven, listed, sitesOf, wordsOf } from "./orders";
import { type Event, isTeamMode, type Match, modeOf, sitesIn, teamOf } from "./shapes";

type Of<Type> = Timed<Extract<Event, { type: Type }>>;

const ATTACKS = { shot: "shot", melee: "struck", grenade: "splashed" };
const FLAG_DEEDS = {
  grabbed: "grabbed",
  picked_up: "picked up",
  dropped: "dropped",
  returned: "returned",
  captured: "captured",
};

function ofHit({ attacker, victim, attack, points, headshot, stealth }: Of<"hit">, match: Match): Note {
  const scores = !isTeamMode(match);
  const remarks = [
    scores && `${points > 0 ? "+" : ""}${rounded(points)}`,
    headshot && "headshot",
    stealth && "stealth",
    points < 0 && "own team",
  ].filter(Boolean);
  const words = [attacker, ATTACKS[attack], victim, ...(remarks.length > 0 ? [remarks.join(" ")] : [])];
  return { seat: attacker, words, marked: scores };
}

/** A person's stream has attacks, and no hits. */
function ofAttack(event: Timed<Event>, match: Match): Note | undefined {
  const hits = hitsSeen(event, match);
  if (hits.length === 0) return undefined;
  const [{ attacker, attack }] = hits;
  const victims = hits.map(({ victim }) => victim.seat);
  return { seat: attacker, words: [attacker ?? "a grenade", ATTACKS[attack], ...victims] };
}

function ofSite({ site, owner, tick }: Of<"site">, match: Match): Note | undefined {
  const isZone = modeOf(match) === "zones";
  if (!owner) return isZone ? { words: [`site ${site} is rich, and turns neutral`] } : undefined;
  const { position, radius } = sitesIn(match)[site];
  const seat = match
    .at(tick)
    .frame.players.find(
      (player) => teamOf(match, player.seat) === owner && distance(player.position, position) <= radius + 0.1,
    )?.seat;
  return { seat, words: [`${owner} ${isZone ? "captured" : "holds"} site ${site}`], marked: true };
}

/** Orders are repeated for each player who reappears, so only news gets a line, and one decoy a round from each liar. */
function ofMessage(event: Of<"message">, match: Match, partial: boolean): Note | undefined {
  const given = givenIn(event, match);
  if (!given) return undefined;
  const { speaker, orders, decoy, eavesdroppers } = given;
  const before = latestGiven(
    match,
    event.tick - 1,
    (other) => other.speaker === speaker && other.decoy === decoy,
  );
  const gist = modeOf(match) === "orders" ? sitesOf : wordsOf;
  if (before && (decoy || gist(before.orders).join() === gist(orders).join())) return undefined;
  const overheard = eavesdroppers.length > 0 && !partial ? ` (overheard)` : "";
  const words = [speaker, `${decoy ? "decoy" : "orders"}: ${listed(sitesOf(orders))}${overheard}`];
  return { seat: speaker, words, marked: !decoy };
}

export function noteOf(event: Timed<Event>, match: Match, partial: boolean): Note | undefined {
  switch (event.type) {
    case "hit":
      return ofHit(event, match);
    case "shot":
    case "melee":
    case "burst":
      return ofAttack(event, match);
    case "site":
      return ofSite(event, match);
    case "message":
      return ofMessage(event, match, partial);
    case "status": {
      const { seat, status } = event;
      if (status === "out") return { seat, words: [seat, "went out"] };
      // A player is not told of hits, only that somebody fell.
      return status === "disabled" && partial ? { seat, words: [seat, "got hit"] } : undefined;
    }
    case "flag": {
      const { seat, team, change } = event;
      if (seat === null) return { words: [`the ${team} flag went back to its stand`] };
      const marked = change === "grabbed" || change === "captured";
      return { seat, words: [seat, `${FLAG_DEEDS[change]} the ${team} flag`], marked };
    }
    case "captain":
      // In the other modes the first seat is captain whenever it is in play.
      if (modeOf(match) !== "orders") return undefined;
      return { seat: event.seat, words: [event.seat, "took command"], marked: true };
    case "denial":
      return { seat: event.seat, words: [event.seat, `denied site ${event.site}`], marked: true };
    case "targets":
      return { words: [`new targets for ${event.team}: ${listed(event.sites)}`] };
    default:
      return undefined;
  }
}
