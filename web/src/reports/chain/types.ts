// What `chain analyse --json` prints, and what src/lab/report/chain_pictures.hpp adds.

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** `state` is an index, or null for the sum of those that have no curve of their own. */
export interface Curve {
  state: number | null;
  values: number[];
}

export interface Graph {
  states: number[];
  edges: { from: number; to: number; probability: number }[];
  transitions: number;
}

export interface Chain {
  source: string;
  command: string;
  states: string[];
  start: string;
  steps: number;
  distribution: number[];
  absorbing: string[];
  absorption: Record<string, number>;
  mean_steps: number | null;
  variance_steps: number | null;
  closed_classes: { states: string[]; period: number; chance: number }[];
  long_run: number[];
  limit: number[] | null;
  stationary: number[] | null;
  notes: string[];
  simulation: {
    runs: number;
    seed: number;
    distribution: Estimate[];
    absorption: Record<string, Estimate>;
    mean_steps: Estimate | null;
    variance_steps: Estimate | null;
  } | null;
  pictures: {
    times: number[];
    settled: boolean;
    distribution: Curve[];
    absorption: Curve[];
    graph: Graph;
    matrix: { block: number; rows: number[][] };
  };
}
