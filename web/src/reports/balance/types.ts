export interface Rate {
  /** Of the one key, or a position on the ladder of several. */
  value: number;
  win_rate: number;
  low: number;
  high: number;
}
export type Sample = Rate & { values: Record<string, number>; matches: number; maps: number };
export type Answer = Sample & {
  target: number;
  reached: boolean;
  attempts: number;
  preset: string | null;
  config: string | null;
};

export interface Range {
  key: string;
  kind: "agent" | "rule" | "map";
  from: number;
  to: number;
  unit: string;
}

/** What `balance --json` prints. */
export interface Balance {
  results: Answer[];
  notes: string[];
  game: string;
  agent: string;
  opponents: string[];
  tune: { key: string; low: number; high: number; unit: string };
  ranges: Range[];
  tolerance: number;
  seed: number;
  matches: number;
  maps: number;
  command: string;
  samples: Sample[];
  curve: Rate[];
}
