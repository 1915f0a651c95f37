import type { Game, Moment, MovingActor } from "../games/game";
import { between, distance, turnBetween } from "../maths";
import type { Recording } from "../stream/recording";
import type { Seat } from "../stream/types";
import { seatColour } from "./colours";
import type { Playhead } from "./playhead";

/** Metres a second above which a move is a reappearance elsewhere, and is not smoothed. */
const FASTEST = 60;

function actorsAt(game: Game, recording: Recording, time: number): MovingActor[] {
  const tick = Math.floor(time);
  const bySeat = (at: number) =>
    new Map(game.actors(recording.at(at).frame, recording).map((actor) => [actor.seat, actor]));
  const neighbours = bySeat(tick < recording.last ? tick + 1 : tick - 1);
  return [...bySeat(tick).values()].map((actor) => {
    const other = neighbours.get(actor.seat);
    const speed = other ? distance(actor.position, other.position) * recording.ticksPerSecond : 0;
    if (!other || speed > FASTEST || actor.absent) return { ...actor, speed: 0 };
    return {
      ...actor,
      speed,
      position: between(actor.position, other.position, time - tick),
      facing: actor.facing + (time - tick) * turnBetween(actor.facing, other.facing),
    };
  });
}

export interface DisplayOptions {
  followed: Seat;
  senses: boolean;
  hiding: boolean;
  overlays: string[];
}

export function momentAt(
  game: Game,
  recording: Recording,
  playhead: Playhead,
  display: DisplayOptions,
): Moment {
  const { time, overtime } = playhead;
  const { frame } = recording.at(time);
  const hiding = display.senses && display.hiding && !!game.knowledge;
  const known = hiding ? game.knowledge?.seats(frame, display.followed) : undefined;
  const actors = actorsAt(game, recording, time).filter(({ seat }) => known?.includes(seat) ?? true);
  return {
    ...display,
    hiding,
    recording,
    time,
    seconds: time / recording.ticksPerSecond,
    frame,
    actors: new Map(actors.map((actor) => [actor.seat, actor])),
    colourOf: (seat) => seatColour(recording.header, seat),
    since: (tick) => (time - tick) / recording.ticksPerSecond + overtime,
  };
}

/** An agent's name as in `markov:idle_chance=0.1`, less the seat's options, which games show themselves. */
export function nameOf({ header }: Recording, seat: Seat): string {
  if (seat === header.seat) return "You";
  const { name, options } = header.seats[seat];
  const unlessOption = (setting: string, key: string) => (Object.hasOwn(options, key) ? "" : setting);
  return name.replace(/(?<=[:,])(\w+)=[^,]*,?/g, unlessOption).replace(/[:,]$/, "");
}

/** By team. Undefined where the stream does not tell the score. */
export function teamScores(game: Game, recording: Recording, time: number): number[] | undefined {
  const { teams, team_of_seat } = recording.header.layout;
  const actors = game.actors(recording.at(time).frame, recording);
  if (!actors.some(({ score }) => typeof score === "number")) return undefined;
  const scores = teams.map(() => 0);
  for (const { seat, score } of actors) scores[team_of_seat[seat]] += score ?? 0;
  return scores;
}
