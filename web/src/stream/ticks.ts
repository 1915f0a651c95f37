import { patched } from "./decode";
import type { Action, BySeat, Drawing, Shapes, TickLine } from "./types";

export interface Tick<S extends Shapes> {
  frame: S["frame"];
  observation?: S["observation"];
  watched?: TickLine["watched"];
  states?: (string | null)[];
  orders?: BySeat<Action[]>;
  drawings?: BySeat<Drawing[]>;
  thinking?: TickLine["thinking"];
}

const TICKS_IN_A_PAGE = 64;
const MOST_OPEN_PAGES = 128;

interface Page<S extends Shapes> {
  /** While it is closed, only the first. */
  ticks: Tick<S>[];
  /** Those after the first. Once it has been closed they are JSON, which takes a fraction of the room. */
  lines: TickLine[] | Uint8Array;
}

function after<S extends Shapes>(before: Tick<S> | undefined, line: TickLine): Tick<S> {
  return {
    frame: patched(before?.frame, line.frame),
    observation: patched(before?.observation, line.observation),
    states: patched(before?.states, line.states) as Tick<S>["states"],
    watched: line.watched,
    orders: line.orders,
    drawings: line.drawings,
    thinking: line.thinking,
  };
}

/** An unbroken run of ticks. Only the pages that were used last are open; the others are opened on demand. */
export class Ticks<S extends Shapes> {
  last: number;
  private readonly pages: Page<S>[] = [];
  /** In the order of their last use. The newest page is always open, and is not among them. */
  private readonly open = new Set<Page<S>>();

  constructor(public first: number) {
    this.last = first - 1;
  }

  add(line: TickLine): void {
    const page = this.pages.at(-1);
    const tick = after(page?.ticks.at(-1), line);
    this.last++;
    if (page && page.ticks.length < TICKS_IN_A_PAGE) {
      page.ticks.push(tick);
      (page.lines as TickLine[]).push(line);
      return;
    }
    this.pages.push({ ticks: [tick], lines: [] });
    if (page) this.use(page);
  }

  at(tick: number): Tick<S> {
    const page = this.pageOf(tick);
    if (page !== this.pages.at(-1)) this.use(page);
    return page.ticks[(tick - this.first) % TICKS_IN_A_PAGE];
  }

  /** The tick, or one shortly before it for which no page need be opened. */
  atHand(tick: number): number {
    return this.pageOf(tick).ticks.length > 1 ? tick : tick - ((tick - this.first) % TICKS_IN_A_PAGE);
  }

  /** Drops whole pages only. */
  dropBefore(tick: number): void {
    const dropped = this.pages.splice(0, Math.floor((tick - this.first) / TICKS_IN_A_PAGE));
    for (const page of dropped) this.open.delete(page);
    this.first += dropped.length * TICKS_IN_A_PAGE;
  }

  private pageOf(tick: number): Page<S> {
    return this.pages[Math.floor((tick - this.first) / TICKS_IN_A_PAGE)];
  }

  private use(page: Page<S>): void {
    if (!this.open.delete(page) && page.lines instanceof Uint8Array) {
      for (const line of JSON.parse(new TextDecoder().decode(page.lines)))
        page.ticks.push(after(page.ticks.at(-1), line));
    }
    this.open.add(page);
    if (this.open.size <= MOST_OPEN_PAGES) return;
    const [stalest] = this.open;
    this.open.delete(stalest);
    stalest.ticks.length = 1;
    if (Array.isArray(stalest.lines)) stalest.lines = new TextEncoder().encode(JSON.stringify(stalest.lines));
  }
}
