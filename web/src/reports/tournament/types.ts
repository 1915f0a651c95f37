// What `holmgang report --json` prints. What is unknown is null.
import type { StatChart } from "../../common";

export type { StatChart };

export interface Spread {
  mean: number | null;
  sd: number | null;
}

export interface Results {
  wins: number;
  draws: number;
  losses: number;
  /** Those of the losses that the other side lost too. */
  double_forfeits: number;
}

export interface Faults {
  matches: number;
  crashes: number;
  timeouts: number;
  invalid_actions: number;
  /** Without `--logs`, `error` names only the kind of fault, and `log` is empty. */
  example: { match: number; error: string; log: string; command: string };
}

/** How an agent plays. */
export interface Style extends Results {
  name: string;
  score: Spread;
  stats: Record<string, number>;
  charts: { value: number | null; low: number | null; high: number | null }[];
}

export interface Agent extends Style {
  version: number;
  elo: number;
  low: number;
  high: number;
  flag: string | null;
  lead: { value: number; low: number; high: number } | null;
  group: number;
  rank: number;
  matches: number;
  /** Null where a version 1 database summed them with matches against retired versions. */
  heat_maps: number[][] | null;
  turn_times: { turns: number; mean_seconds: number | null; longest_seconds: number };
  faults: Faults | null;
}

export interface Pair extends Results {
  a: string;
  b: string;
  score_a: Spread;
  score_b: Spread;
}

export interface Stat {
  name: string;
  unit: string;
  help: string;
}

/** Each agent beats the next, and the last beats the first. The figures are of those three wins. */
export interface Cycle {
  agents: string[];
  shares: number[];
  matches: number[];
}

export interface Tournament {
  game: string;
  rules_version: number;
  rules: Record<string, unknown>;
  map: string;
  map_parameters: Record<string, unknown>;
  map_size: [number, number] | null;
  /** Only in the page. */
  map_picture?: string;
  seed: number;
  symmetric: boolean;
  swaps_sides: boolean;
  format: string;
  rounds: number;
  command: string;
  matches: number;
  mean_game_seconds: number | null;
  first_team: Results;
  endings: Record<string, number>;
  stats: Stat[];
  charts: StatChart[];
  heat_maps: string[];
  anchor: string | null;
  groups: number;
  /** One sentence on who is best. */
  conclusion: string;
  caveats: string[];
  cycles: Cycle[];
  more_cycles: boolean;
  retired: string[];
  unplayed: string[];
  agents: Agent[];
  pairs: Pair[];
  /** One for each team if they have different roles. In its pairs, `a` has the role. */
  roles: { agents: Style[]; pairs: Pair[] }[];
}

/** The part of a report whose stats can be compared: all of it, or one role. */
export type Compared = Pick<Tournament, "charts" | "stats"> & { agents: Style[]; suffix: string };

export const roleNames = ["first side", "second side"];

export const comparedIn = ({ charts, stats, agents, roles }: Tournament): Compared[] =>
  roles.length === 0
    ? [{ charts, stats, agents, suffix: "" }]
    : roles.map((role, index) => ({
        charts,
        stats,
        agents: role.agents,
        suffix: ` as the ${roleNames[index]}`,
      }));

export const matchesIn = ({ wins, draws, losses }: Results) => wins + draws + losses;
export const shareOfPoints = (results: Results) => (results.wins + results.draws / 2) / matchesIn(results);
