// The lines of a stream, as README.md describes them.
import type { Alternative } from "../api";
import type * as common from "../common";

export type Drawing = common.Drawing;
export type Layout = common.Layout;
export type Seat = number;

/** What differs from game to game. A game narrows these. */
export interface Shapes {
  frame: unknown;
  event: { type: string };
  rules: object;
  scenery: unknown;
  observation: unknown;
}

export interface SceneData {
  columns: number;
  rows: number;
  cell_size: number;
  heights: string;
  colours: string;
  water: string;
  shapes: { name: string; triangles: string }[];
  parts?: string;
}

export interface Header<S extends Shapes = Shapes> {
  type: "header";
  game: string;
  seed: number | null;
  rules: S["rules"];
  layout: Layout;
  seats: { name: string; options: Record<string, unknown>; is_program: boolean }[];
  people: Seat[];
  seat: Seat | null;
  scene: SceneData;
  scenery: S["scenery"];
  objects_hidden: boolean;
  /** The seats whose prints, refused orders and errors the stream holds. */
  logs?: Seat[];
  /** Where a fork came from. Up to `tick`, the orders are those of that match. */
  origin?: { replay: string; match: number | null; tick: number; seats: Seat[] } | null;
  declared: {
    summary: string;
    actions: Alternative[];
    queries: Alternative[];
    units: Record<string, string>;
  } | null;
}

export type Action = { do: string } & Record<string, unknown>;
export type BySeat<T> = Partial<Record<Seat, T>>;

/** A line that a seat's program printed, one of the seat's faults, or a notice that some were not kept. */
export interface JournalEntry {
  /** The one that the seat was deciding on: mostly the tick before that of the line that brings the entry. */
  tick: number;
  seat: Seat;
  kind: "print" | "refused" | "timeout" | "crash" | "dropped";
  /** The line, or the reason. Empty for a crash of a seat whose logs are withheld. */
  text: string;
  /** What was refused: any JSON. */
  order?: unknown;
  traceback?: string;
  /** How many were dropped. In a live match, how many so far. */
  count?: number;
}

export interface TickLine {
  type: "tick";
  tick: number;
  frame?: unknown;
  states?: unknown;
  observation?: unknown;
  /** The teammate whose senses this tick holds, once the person has retired. */
  watched?: Seat;
  events?: { type: string }[];
  orders?: BySeat<Action[]>;
  drawings?: BySeat<Drawing[]>;
  discovered?: BySeat<number[]>;
  journal?: JournalEntry[];
  /** The seconds that each program took for `orders`. Null for other seats. */
  thinking?: BySeat<number | null>;
  parts?: string;
}

export type PlayerResult = Omit<common.PlayerResult, "stats"> & { stats: Record<string, number> };
export type Result = Omit<common.MatchResult, "teams"> & {
  teams: (Omit<common.TeamResult, "players"> & { players: PlayerResult[] })[];
};

export interface EndLine {
  type: "end";
  result: Result;
  replay?: string | null;
  /** What opens the replay from a shell. */
  command?: string;
  server_stopped?: boolean;
  error?: string;
}

export interface StatusLine {
  type: "status";
  paused: boolean;
  speed: number;
  /** The people for whom the match waits: those who are not there, and those who have paused. */
  absent: Seat[];
  pausing: Seat[];
  /** Of the stream's own seat. Who has `retired` never acts again, and `may_skip` once all have. */
  person: { active: boolean; retired: boolean; may_skip: boolean; skipping: boolean } | null;
  /** How much of the match would outlast its server. */
  checkpoint: { tick: number; command: string } | null;
  crashes: { seat: Seat; error: string; log: string }[];
}

export type ReplyLine =
  | { type: "refused"; action: Action | string | null; reason: string }
  | { type: "answer"; id: number; answer: unknown };

export type Line = Header | TickLine | EndLine | StatusLine | ReplyLine | { type: "error"; message: string };

export type Request =
  | { type: "pause"; paused: boolean }
  | { type: "speed"; speed: number }
  | { type: "end" | "retire" | "skip" }
  | { type: "watch"; step: 1 | -1 }
  | { type: "act"; actions: Action[]; by_turn?: boolean }
  | { type: "query"; id: number; query: object };
