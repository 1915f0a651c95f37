// What the game's streams hold, as far as the app uses it. src/games/tanks/rules/log.hpp has the whole.
import type { Moment, Point, Seat, Timed, Vec3 } from "holmgang";
import type { Model } from "./tank/model";

export type Level = "beginner" | "intermediate" | "advanced";
export type Weapon = "shell" | "missile";

export interface Tank {
  seat: Seat;
  team: number;
  alive: boolean;
  /** Counts the tanks that the seat has had. */
  life: number;
  level: Level;
  position: Vec3;
  facing: number;
  speed: number;
  health: number;
  full_health: number;
  missiles: number;
  pitch: number;
  roll: number;
  gun_pitch: number;
  sighted: Seat | null;
  reload: number | null;
  kills: number;
  gold: number;
  score: number;
  path: Point[];
}

export interface Shell {
  id: number;
  seat: Seat;
  position: Vec3;
  velocity: Vec3;
}

export interface Missile extends Shell {
  target: Seat;
  /** Of joined cubic segments, so every third is a joint. */
  controls: Vec3[];
  curve: Vec3[];
}

export type Event = { seat: Seat; position: Vec3 } & (
  | { type: "spawn"; level: Level }
  | { type: "shot"; weapon: Weapon }
  | { type: "hit"; victim: Seat; weapon: Weapon; damage: number }
  | { type: "burst"; weapon: Weapon }
  | { type: "kill"; victim: Seat; gold: number }
);

export type EventOf<Type> = Timed<Extract<Event, { type: Type }>>;

export interface Tanks {
  frame: { players: Tank[]; shells: Shell[]; missiles: Missile[]; experience: number[] };
  event: Event;
  rules: {
    mode: "assault" | "duel";
    time_limit: number;
    kills_to_win: number;
    endless: boolean;
    shell_speed: number;
  };
  scenery: { bases: Vec3[]; builds: { model: Model; reload: number }[] };
  observation: { time: number };
}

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
