// The requests of a league's site. Their addresses are relative, so that it works under any path.
// Times are seconds since 1970. An entrant is a team, or a student who has none.
import { saveAs, send } from "../request";
import { credentials } from "./session";

export interface Rating {
  elo: number;
  low: number;
  high: number;
}

/** A staff bot has the rank 0. */
export interface Standing extends Rating {
  name: string;
  rank: number;
  matches: number;
  points: number;
}

export interface Board {
  title: string;
  game: string;
  deadline: number | null;
  aliases: boolean;
  matches_played: number;
  matches_missing: number;
  standings: Standing[];
}

export interface Holder {
  name: string;
  /** Null for the teacher. */
  entrant: number | null;
  most_upload_bytes: number;
}

export interface Upload {
  id: number;
  number: number;
  time: number;
  name: string;
  /** Empty if the teacher imported it. */
  sender: string;
  late: boolean;
  playing: boolean;
  trial: "waiting" | "works" | "broken" | "skipped";
  /** Why it is broken, or its faults if it works. */
  error: string;
  trial_match: number | null;
}

export interface Fault {
  file: string;
  line: number;
  /** What that line reads. */
  source: string;
  message: string;
}

export interface Diagnosis {
  log: string;
  fault: Fault | null;
}

export interface StaffResult {
  bot: string;
  matches: number;
  wanted: number;
  points: number;
  marks: number;
  most_marks: number;
}

export interface Entry {
  id: number;
  name: string;
  public_name: string;
  members: { id: number; name: string }[];
  deadline: number | null;
  status: "ok" | "broken" | "missing";
  latest: Upload | null;
  playing: Upload | null;
  rating: Rating | null;
  rank: number;
  mark: number | null;
  final: boolean;
}

export interface Entrant extends Entry {
  staff: StaffResult[];
  bonus: number;
  most_marks: number;
  /** By the server's clock. */
  past_deadline: boolean;
  /** Newest first. */
  history: Upload[];
  /** Whether a trouble of the server keeps matches from being played. */
  held_up: boolean;
}

export interface Roll {
  entries: Entry[];
  most_marks: number;
  queue: (Upload & { entrant: number; on_trial: boolean })[];
  troubles: string[];
}

/** As one of its sides sees it. */
export interface Match {
  id: number;
  kind: "trial" | "ranked" | "final";
  time: number;
  /** The number of the upload that played. */
  upload: number;
  opponent: string;
  points: number;
  score: number;
  opponent_score: number;
  faults: { timeouts: number; invalid_actions: number; crashed: boolean };
}

/** One without text is too large for the editor, or is no text. */
export interface SourceFile {
  path: string;
  text: string | null;
}

export const askLeague = (path: string, body?: object) =>
  send(`api/${path}`, body, {
    headers: credentials(),
    silence: "The league's server does not answer. Check your connection, and try again.",
  });

const json = async <T>(path: string, body?: object): Promise<T> => (await askLeague(path, body)).json();

export const api = {
  board: () => json<Board>("board"),
  holder: () => json<Holder>("holder"),
  roll: () => json<Roll>("roll"),
  entrant: (id: number) => json<Entrant>(`entrants/${id}`),
  matches: (entrant: number, most: number) => json<Match[]>(`entrants/${entrant}/matches?most=${most}`),
  starter: (language: string) => json<SourceFile[]>(`starters/${language}`),
  reference: () => json<{ rules: Record<string, unknown>; files: SourceFile[] }>("reference"),
  diagnosis: (upload: number) => json<Diagnosis>(`uploads/${upload}/diagnosis`),
  files: (upload: number) => json<SourceFile[]>(`uploads/${upload}/files`),
  upload: async (file: File) =>
    json<Upload>(`uploads?name=${encodeURIComponent(file.name)}`, await file.arrayBuffer()),
  /** Files without text are taken from the upload `base`. */
  handIn: (files: SourceFile[], base?: number) => json<Upload>("edits", { files, base }),
  reissueLink: (student: number) => json<{ link: string }>(`students/${student}/link`, {}),
  download: async (upload: number) => {
    const response = await askLeague(`uploads/${upload}/download`);
    const name = response.headers.get("Content-Disposition")?.split("''")[1] ?? "upload";
    await saveAs(decodeURIComponent(name), response);
  },
};
