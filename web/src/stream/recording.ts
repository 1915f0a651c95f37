import { clamp, countWhile } from "../maths";
import { floatsOf } from "./decode";
import { Journal } from "./journal";
import { type Tick, Ticks } from "./ticks";
import type { Action, Drawing, EndLine, Header, JournalEntry, Seat, Shapes, TickLine } from "./types";

/** `index` is the event's place in the match. */
export type Timed<Event> = Event & { tick: number; index: number };

/** A person cannot seek, and may play for hours. */
const SECONDS_KEPT_FOR_A_PERSON = 60;

/** A match so far, with every tick from `first` at hand. Times are in ticks, and may have a fraction. */
export class Recording<S extends Shapes = Shapes> {
  readonly events: Timed<S["event"]>[] = [];
  /** Parts of the scene that came after the header, in the batches in which they came. */
  readonly parts: { tick: number; values: Float32Array }[] = [];
  readonly journal: Journal;
  end?: EndLine;
  /** With those that have been dropped. */
  eventCount = 0;
  private ticks = new Ticks<S>(0);
  private readonly discoveries: Map<number, number>[];

  constructor(readonly header: Header<S>) {
    this.discoveries = header.seats.map(() => new Map());
    this.journal = new Journal(header);
  }

  /** Above 0 in a match that was resumed, or joined or played for long. */
  get first(): number {
    return this.ticks.first;
  }

  get last(): number {
    return this.ticks.last;
  }

  get empty(): boolean {
    return this.last < this.first;
  }

  get ticksPerSecond(): number {
    return this.header.layout.ticks_per_second;
  }

  /** Ignores ticks that it has, since a new connection repeats them. */
  add(line: TickLine): void {
    const { tick } = line;
    if (tick <= this.last) return;
    const kept = SECONDS_KEPT_FOR_A_PERSON * this.ticksPerSecond;
    if (tick > this.last + 1) this.ticks = new Ticks(tick);
    else if (this.header.seat !== null && !this.header.objects_hidden && tick - this.first > 2 * kept)
      this.ticks.dropBefore(tick - kept);
    this.events.splice(0, this.eventsUpTo(this.first - 1));
    this.ticks.add(line);
    for (const event of line.events ?? []) this.events.push({ ...event, tick, index: this.eventCount++ });
    for (const entry of line.journal ?? []) this.journal.add(entry);
    for (const [seat, objects] of Object.entries(line.discovered ?? {})) {
      for (const object of objects ?? []) this.discoveries[Number(seat)].set(object, tick);
    }
    if (line.parts) this.parts.push({ tick, values: floatsOf(line.parts) });
  }

  at(time: number): Tick<S> {
    return this.ticks.at(clamp(Math.floor(time), this.first, this.last));
  }

  /** The latest turn whose orders have been given by then. At the start it is the first. */
  turnAt(time: number): number {
    const decided = Math.max(this.first, Math.min(Math.floor(time), this.last) - 1);
    return Math.floor(decided / this.header.layout.ticks_per_turn);
  }

  turnOf({ tick }: JournalEntry): number {
    return this.turnAt(tick + 1);
  }

  /** About that time, and cheap to look at. For sampling a long match. */
  near(time: number): number {
    return this.ticks.atHand(clamp(Math.floor(time), this.first, this.last));
  }

  /** Those of the last `seconds`, oldest first. */
  eventsBefore(time: number, seconds: number): Timed<S["event"]>[] {
    return this.events.slice(this.eventsUpTo(time - seconds * this.ticksPerSecond), this.eventsUpTo(time));
  }

  /** Seconds for which `holds` has been true without a break, looking back no further than `limit`. */
  heldFor(time: number, limit: number, holds: (frame: S["frame"]) => boolean): number {
    const earliest = Math.max(0, time - limit * this.ticksPerSecond);
    let tick = Math.floor(time) + 1;
    while (tick > earliest && holds(this.at(tick - 1).frame)) tick--;
    return clamp((time - tick) / this.ticksPerSecond, 0, limit);
  }

  /** What the seat gave at its latest turn. */
  given<K extends "orders" | "drawings">(kind: K, seat: Seat, time: number) {
    const now = Math.floor(time);
    for (let tick = now; tick > now - this.header.layout.ticks_per_turn; tick--) {
      const given = this.at(tick)[kind]?.[seat];
      if (given?.length) return given as K extends "orders" ? Action[] : Drawing[];
    }
    return [];
  }

  /** The tick at which the seat first saw each object. */
  discoveredBy(seat: Seat): ReadonlyMap<number, number> {
    return this.discoveries[seat];
  }

  private eventsUpTo(time: number): number {
    return countWhile(this.events, ({ tick }) => tick <= time);
  }
}
