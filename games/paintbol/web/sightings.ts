// What one seat senses and remembers of sites and flags.
import { distance, type Moment, type Seat } from "holmgang";
import {
  type Match,
  type PaintBol,
  playerIn,
  roundStart,
  type SeenFlag,
  type SiteState,
  sitesIn,
  teamOf,
} from "./shapes";

/** Fields are optional for agents that send one. A stream has them all. */
type Banner = Required<SiteState>;

interface Sighting {
  /** When the seat learnt it. The state's `age` is counted back from then. */
  tick: number;
  state: Banner;
}

/** By site, oldest first, up to the tick `next`. */
interface Journal {
  next: number;
  sightings: Sighting[][];
}

/** These only save work, and outlast the ticks that a person's recording drops. */
const journals = new WeakMap<Match, Journal[]>();

/** A person's frames have only what their seat senses. */
export function sensedSites(match: Match, seat: Seat, tick: number): Banner[] {
  const { frame } = match.at(tick);
  const sites = (frame.sites ?? []) as Banner[];
  if (match.header.seat !== null) return sites;
  return (playerIn(frame, seat)?.sees_sites ?? []).map((index) => sites[index]);
}

const eventsOfTurn = (match: Match, end: number) =>
  match.eventsBefore(end, match.header.layout.ticks_per_turn / match.ticksPerSecond);

/** What allies told it in the turn that ends with this tick. An enemy's word is not believed. */
function toldSites(match: Match, seat: Seat, tick: number): Banner[] {
  const messages =
    match.header.seat !== null
      ? (match.at(tick).observation?.messages ?? [])
      : eventsOfTurn(match, tick).flatMap((event) =>
          event.type === "message" && event.hearers.includes(seat) ? [event] : [],
        );
  return messages
    .filter(({ speaker = null }) => speaker !== null && teamOf(match, speaker) === teamOf(match, seat))
    .flatMap(({ items }) => items.filter((item) => item.type === "site") as Banner[]);
}

/** The site that it denied in that turn, wherever that is. */
function deniedSites(match: Match, seat: Seat, tick: number): Banner[] {
  const blank = { type: "site", owner: null, taker: null, progress: 0, worth: 1, age: 0 } as const;
  return eventsOfTurn(match, tick).flatMap((event) =>
    event.type === "denial" && event.seat === seat ? [{ ...blank, site: event.site, denied: true }] : [],
  );
}

function journalOf(match: Match, seat: Seat, time: number): Journal {
  const all = journals.get(match) ?? [];
  journals.set(match, all);
  all[seat] ??= { next: 0, sightings: sitesIn(match).map(() => []) };
  const journal = all[seat];
  const seenAt = ({ tick, state }: Sighting) => tick - state.age * match.ticksPerSecond;
  for (; journal.next <= time; journal.next += match.header.layout.ticks_per_turn) {
    const tick = journal.next;
    if (tick < match.first) continue;
    for (const state of [
      ...sensedSites(match, seat, tick),
      ...toldSites(match, seat, tick),
      ...deniedSites(match, seat, tick),
    ]) {
      const sightings = journal.sightings[state.site];
      const latest = sightings.at(-1);
      if (!latest || seenAt({ tick, state }) > seenAt(latest)) sightings.push({ tick, state });
    }
  }
  return journal;
}

/** A site's state as shown. One that is not sensed now is stale, and its `age` is in seconds. */
export type KnownSite = Banner & { stale?: boolean };

/** By id: the truth or, with `senses`, what the followed seat knows, which may be nothing. */
export function knownSites({
  recording,
  frame,
  followed,
  time,
  senses,
}: Moment<PaintBol>): (KnownSite | undefined)[] {
  if (!senses) return (frame.sites ?? []) as Banner[];
  const sensed = sensedSites(recording, followed, time);
  return journalOf(recording, followed, time).sightings.map((sightings, id) => {
    const present = sensed.find(({ site }) => site === id);
    const latest = present ? undefined : sightings.findLast(({ tick }) => tick <= time);
    if (!latest) return present;
    const seenAt = latest.tick - latest.state.age * recording.ticksPerSecond;
    const lapsed = seenAt < roundStart(recording, time) && { worth: 1, denied: false };
    const age = (time - seenAt) / recording.ticksPerSecond;
    return { ...latest.state, ...lapsed, taker: null, progress: 0, age, stale: true };
  });
}

/** Those that lie away from their stands. */
export function droppedFlags({ recording, frame, followed, senses }: Moment<PaintBol>): SeenFlag[] {
  const showsAll = !senses || recording.header.seat !== null;
  return (frame.flags ?? []).filter(
    ({ team, position }, index) =>
      (showsAll || playerIn(frame, followed)?.sees_flags?.includes(index)) &&
      sitesIn(recording).some((stand) => stand.team === team && distance(stand.position, position) > 0.1),
  );
}

/** By team. Only a captain is told, and only its own. */
export function knownTargets({ recording, frame, followed, senses }: Moment<PaintBol>): number[][] {
  const told = playerIn(frame, followed)?.captain
    ? recording.header.layout.team_of_seat[followed]
    : undefined;
  return (frame.targets ?? []).map((targets, team) => (!senses || team === told ? targets : []));
}
