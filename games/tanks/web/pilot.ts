import {
  bearing,
  type Cockpit,
  type Control,
  distance,
  type Pilot,
  radians,
  type Seat,
  type View,
} from "holmgang";
import type { Action, Event, Tanks } from "./shapes";
import { playSound, type Sound, switchSound } from "./sounds";
import { DRIVING_CONTROLS, drivingOf } from "./tank/keys";

export const CONTROLS: Control[] = [
  ...DRIVING_CONTROLS,
  ["Space Click", "Fire"],
  ["F", "Homing missile"],
  ["M", "Sound on, off"],
];

const FIRING = ["Space", "Mouse"];
/** A tap while the gun reloads holds the trigger for up to this many ticks, so that it is not lost. */
const TAP_TICKS = 18;
/** After this long without a tick the connection may have been lost, and the last orders with it. */
const SILENCE_MILLISECONDS = 250;
/** A sound from this many metres away is half as loud. */
const EARSHOT = 18;

function soundOf(event: Event, listener: Seat): Sound | undefined {
  if (event.type === "shot") return event.weapon === "shell" ? "shot" : "launch";
  if (event.type === "hit") return event.victim === listener ? "hurt" : "clang";
  return event.type === "kill" ? "blast" : undefined;
}

/** Sends orders only when they change, so that none waits behind another. */
export class TankPilot implements Pilot<Tanks> {
  private sent = "";
  private decidedAt = 0;
  private tapped = -Infinity;
  private heard = 0;

  constructor(private readonly cockpit: Cockpit<Tanks>) {}

  private get frame() {
    const { recording } = this.cockpit;
    return recording.at(recording.last).frame;
  }

  decide(): Action[] {
    const { input, recording, seat } = this.cockpit;
    const { last } = recording;
    const me = this.frame.players[seat];
    if (input.wasPressed("KeyM")) switchSound();
    if (!me.alive || performance.now() - this.decidedAt > SILENCE_MILLISECONDS) this.sent = "";
    this.decidedAt = performance.now();
    if (!me.alive) return [];
    if (input.wasPressed(...FIRING)) this.tapped = last;
    const answered = recording
      .eventsBefore(last, 1)
      .some((event) => event.type === "shot" && event.seat === seat && event.tick > this.tapped);
    const held = input.isHeld(...FIRING) || (last - this.tapped < TAP_TICKS && !answered);

    const actions: Action[] = [
      { do: "drive", ...drivingOf(input) },
      { do: "trigger", held },
    ];
    const orders = JSON.stringify(actions);
    if (input.wasPressed("KeyF")) actions.push({ do: "launch" });
    else if (orders === this.sent) return [];
    this.sent = orders;
    return actions;
  }

  /** The game draws all that a driver sees, which leaves what they hear. */
  draw({ recording, frame }: View<Tanks>): void {
    const { seat, position, facing } = frame.players[this.cockpit.seat];
    for (const event of recording.eventsBefore(recording.last, 0.25)) {
      const sound = event.index >= this.heard && soundOf(event, seat);
      if (!sound) continue;
      const away = event.seat === seat ? 0 : distance(position, event.position);
      const side = away < 1 ? 0 : 0.8 * Math.sin(radians(bearing(position, event.position) - facing));
      playSound(sound, EARSHOT / (EARSHOT + away), side);
    }
    this.heard = recording.eventCount;
  }

  advice(): string | undefined {
    const { seat, recording } = this.cockpit;
    const { players, missiles } = this.frame;
    const { mode, endless, kills_to_win } = recording.header.rules;
    if (!players[seat].alive)
      return mode === "duel"
        ? "Destroyed. Your team fights on."
        : "Waiting for the base to send your tank out.";
    if (missiles.some(({ target }) => target === seat)) return "Missile incoming!";
    const justKilled = recording
      .eventsBefore(recording.last, 5)
      .some((event) => event.type === "kill" && event.seat === seat);
    const won = mode === "assault" && endless && players[seat].kills === kills_to_win;
    return won && justKilled ? "The battle is won! Fight on for more gold." : undefined;
  }
}
