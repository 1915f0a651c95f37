// The generated types, and ways to read them.
import type { Header, Moment, Timed } from "holmgang";
import type { Event, Shapes as Tanks } from "./types";

export type {
  MissileFrame as Missile,
  SeenShell as Shell,
  Shapes as Tanks,
  TankFrame as Tank,
} from "./types";
export * from "./types";

export type EventOf<Type> = Timed<Extract<Event, { type: Type }>>;

/** Events of one type from the last `seconds`, with their ages. One begins in the tick that reports it. */
export function recent<Type extends Event["type"]>(moment: Moment<Tanks>, type: Type, seconds: number) {
  return moment.recording
    .eventsBefore(Math.ceil(moment.time), seconds)
    .filter((event): event is EventOf<Type> => event.type === type)
    .map((event) => ({ ...event, age: moment.since(event.tick - 1) }))
    .filter(({ age }) => age < seconds);
}

/** As of the tick that is being played into. */
export const latest = ({ recording, time }: Moment<Tanks>) => recording.at(Math.ceil(time)).frame;

/** With what the server adds for a battle from the game's own menu. */
export type BattleHeader = Header<Tanks> & { battle?: { player: string; paid: number } | null };

/** The gold that a battle had paid before its save was loaded. It does not pay that again. */
export const paidBefore = ({ battle }: BattleHeader) => battle?.paid ?? 0;
