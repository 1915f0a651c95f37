// What one seat knows, worked out from a stream that holds everything.
import { distance, type Seat, type Timed } from "holmgang";
import {
  type Event,
  type Frame,
  type Grenade,
  type Item,
  type Match,
  type Noise,
  playerIn,
  teamOf,
} from "./shapes";
import { sensedSites } from "./sightings";

export const knownSeats = (frame: Frame, seat: Seat): Seat[] => [
  seat,
  ...(playerIn(frame, seat)?.sees ?? []),
];

export function knownGrenades(frame: Frame, seat: Seat): Grenade[] {
  return (playerIn(frame, seat)?.sees_grenades ?? []).map((index) => frame.grenades[index]).filter(Boolean);
}

export function witnessed(event: Timed<Event>, seat: Seat, match: Match): boolean {
  const { frame } = match.at(event.tick - 1);
  switch (event.type) {
    case "hit":
      return false;
    case "message":
      return event.speaker === seat;
    case "burst":
      return knownGrenades(frame, seat).some(({ position }) => distance(position, event.position) < 1);
    case "site":
      return sensedSites(match, seat, event.tick).some(({ site }) => site === event.site);
    case "flag":
      return event.seat !== null && knownSeats(frame, seat).includes(event.seat);
    case "captain":
    case "denial":
      return event.seat === seat;
    case "targets":
      return event.team === teamOf(match, seat) && !!playerIn(match.at(event.tick).frame, seat)?.captain;
    default:
      return knownSeats(frame, seat).includes(event.seat);
  }
}

/** A seat's senses pile up over a turn, so the end of each turn and the present tick hold them all. */
function turnEnds(match: Match, time: number, seconds: number): number[] {
  const step = match.header.layout.ticks_per_turn;
  const now = Math.floor(time);
  const ticks = [now];
  const earliest = Math.max(0, now - seconds * match.ticksPerSecond);
  for (let tick = Math.ceil(now / step - 1) * step; tick >= earliest; tick -= step) ticks.push(tick);
  return ticks;
}

/** Newest first. */
export function noisesHeard(match: Match, seat: Seat, time: number, seconds: number) {
  return turnEnds(match, time, seconds).flatMap((tick) => {
    const { frame, observation } = match.at(tick);
    const noises: Noise[] = observation?.noises ?? playerIn(frame, seat)?.hears ?? [];
    return noises.map((noise) => ({ ...noise, tick }));
  });
}

export interface Heard {
  tick: number;
  items: Item[];
  symbols: number[];
  /** A person's stream has it only for a voice that its player knows. */
  speaker?: Seat | null;
  from_captain?: boolean;
}

/** Newest first. */
export function messagesHeard(match: Match, seat: Seat, time: number, seconds: number): Heard[] {
  if (match.header.seat !== null) {
    return turnEnds(match, time, seconds).flatMap((tick) =>
      (match.at(tick).observation?.messages ?? []).map((message) => ({ ...message, tick })),
    );
  }
  return match
    .eventsBefore(time, seconds)
    .flatMap((event) => (event.type === "message" && event.hearers.includes(seat) ? [event] : []))
    .reverse();
}
