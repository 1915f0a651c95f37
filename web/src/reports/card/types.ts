// What src/lab/card/card_page.cpp writes.

export type SectionName = "opponents" | "ablations" | "partners" | "maps";

export interface Rate {
  name: string;
  win_rate: number;
  low: number;
  high: number;
  matches: number;
}

export interface RowDetails {
  name: string;
  trick: boolean;
  wins: number;
  draws: number;
  losses: number;
  settings: Record<string, string>;
  /** Of an opponent, the share of wins less that of losses. Else the win rate less the baseline's. */
  difference: { value: number; low: number; high: number };
}

export interface Finding {
  kind: "fault" | "weakness" | "strength" | "neutral";
  text: string;
  match: number | null;
  error: string | null;
}

export interface Card extends Record<SectionName, Rate[]> {
  game: string;
  agent: string;
  role: string | null;
  findings: Finding[];
  /** Each section's `rows` go with its rates. Its `baseline` names one of the opponents. */
  details: Record<SectionName, { baseline: string | null; rows: RowDetails[]; notes: string[] }>;
  typical_loss: {
    match: number;
    opponent: string;
    score: number;
    opponent_score: number;
    crashed: boolean;
  } | null;
  seed: number;
  task: string | null;
  task_changes: string[];
  seats: number;
  partner_seats: number;
  /** The map's file, if every match is on one. */
  map: string | null;
  /** Quoted for a shell. */
  database: string;
  command: string;
  /** By match. */
  logs: Record<string, string>;
  replay_page: string | null;
}
