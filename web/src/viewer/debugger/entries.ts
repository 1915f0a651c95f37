// How the journal's entries read, and how they are found.
import { countWhile, least } from "../../maths";
import { type EntryKind, isFault } from "../../stream/journal";
import type { Recording } from "../../stream/recording";
import type { JournalEntry, Seat } from "../../stream/types";
import { counted } from "../../text";

/** The entry in one line. */
export function lineOf({ kind, text, order, traceback, count }: JournalEntry): string {
  if (kind === "refused") return order === undefined ? text : `${text}: ${JSON.stringify(order)}`;
  if (kind === "crash") return traceback?.trimEnd().split("\n").at(-1) || text || "it crashed";
  if (kind === "dropped" && count) return `${text} (${counted(count, "line")} lost)`;
  return text;
}

export interface Filter {
  words: string;
  seat?: Seat;
  kind?: EntryKind | "fault";
}

/** The entries that pass a filter. Each is looked at once, however the journal grows. */
export class Search {
  private readonly found: JournalEntry[] = [];
  private readonly words: string[];
  private seen = 0;

  constructor(
    private readonly entries: readonly JournalEntry[],
    private readonly filter: Filter,
  ) {
    this.words = filter.words.toLowerCase().split(/\s+/).filter(Boolean);
  }

  get results(): readonly JournalEntry[] {
    for (const entry of this.entries.slice(this.seen)) if (this.admits(entry)) this.found.push(entry);
    this.seen = this.entries.length;
    return this.found;
  }

  private admits(entry: JournalEntry): boolean {
    const { seat = entry.seat, kind = entry.kind } = this.filter;
    if (seat !== entry.seat || !(kind === "fault" ? isFault(entry) : kind === entry.kind)) return false;
    if (this.words.length === 0) return true;
    const text = `${lineOf(entry)}\n${entry.traceback ?? ""}`.toLowerCase();
    return this.words.every((word) => text.includes(word));
  }
}

/** How many of these entries belong to turns before that one. */
export const countBefore = (recording: Recording, entries: readonly JournalEntry[], turn: number) =>
  countWhile(entries, (entry) => recording.turnOf(entry) < turn);

/** In the nearest later or earlier turn that has a new one. A crash comes first there, then the seat's own. */
export function nextFault(recording: Recording, turn: number, seat: Seat, direction: 1 | -1) {
  const faults = recording.journal.newFaults;
  const before = (turn: number) => countBefore(recording, faults, turn);
  const nearest: JournalEntry | undefined = faults[direction > 0 ? before(turn + 1) : before(turn) - 1];
  if (!nearest) return undefined;
  const found = recording.turnOf(nearest);
  return least(
    faults.slice(before(found), before(found + 1)),
    (fault) => 2 * Number(fault.kind !== "crash") + Number(fault.seat !== seat),
  );
}
