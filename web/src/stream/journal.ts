import { countWhile } from "../maths";
import type { Header, JournalEntry, Seat } from "./types";

export type EntryKind = JournalEntry["kind"];

export const isFault = ({ kind }: JournalEntry) => kind !== "print" && kind !== "dropped";

/** What the seats printed, and their faults, in order of time. */
export class Journal {
  readonly entries: JournalEntry[] = [];
  readonly faults: JournalEntry[] = [];
  /** Without those that only repeat a seat's fault of the turn before. */
  readonly newFaults: JournalEntry[] = [];
  private readonly lastTicks = new Map<string, number>();

  constructor(private readonly header: Pick<Header, "layout" | "people">) {}

  add(entry: JournalEntry): void {
    this.entries.push(entry);
    // A person's key at the wrong moment is refused too, but is nothing to debug.
    if (!isFault(entry) || this.header.people.includes(entry.seat)) return;
    this.faults.push(entry);
    const key = `${entry.seat} ${entry.kind} ${entry.text}`;
    if (entry.tick - (this.lastTicks.get(key) ?? -Infinity) > this.header.layout.ticks_per_turn)
      this.newFaults.push(entry);
    this.lastTicks.set(key, entry.tick);
  }

  /** The seat's entries from one tick to just before another. */
  between(seat: Seat, from: number, to: number): JournalEntry[] {
    const before = (limit: number) => countWhile(this.entries, ({ tick }) => tick < limit);
    return this.entries.slice(before(from), before(to)).filter((entry) => entry.seat === seat);
  }
}
