// What src/league/feedback/feedback_data.cpp writes.

import type { Card, Finding } from "../card/types";

export interface Failure {
  message: string;
  log: string;
  /** The student's own code around the blamed `line`. Its `lines` start at `first`. */
  excerpt: { file: string; line: number; first: number; lines: string[] } | null;
}

export interface Upload {
  number: number;
  time: string;
  name: string;
  /** Empty if the teacher imported it. */
  sender: string;
  trial: "waiting" | "works" | "broken" | "skipped";
  late: boolean;
  playing: boolean;
  /** Only the newest few errors are told. */
  error: Failure | null;
}

export interface Mark {
  /** Null while matches are missing. */
  total: number | null;
  /** Without the bonus. */
  most: number;
  final: boolean;
  full_marks_at: number;
  staff: { bot: string; matches: number; points: number; marks: number; most: number }[];
  bonus: number;
  most_bonus: number;
}

export interface Feedback {
  league: string;
  game: string;
  student: string;
  entrant: string;
  public_name: string;
  members: string[];
  status: "ok" | "broken" | "missing";
  waiting: boolean;
  deadline: string | null;
  /** Zero without a rating. */
  rank: number;
  ranked: number;
  mark: Mark;
  card: Pick<Card, "opponents" | "details"> | null;
  findings: (Pick<Finding, "kind" | "text"> & { error: Failure | null })[];
  /** Newest first. */
  uploads: Upload[];
  loss: { opponent: string; score: number; opponent_score: number; crashed: boolean } | null;
  replay_page: string | null;
}
