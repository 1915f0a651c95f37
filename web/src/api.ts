// The server's requests. Settings are by a field's name, as `--set` would take them.
import type { ChunksReply } from "./endless/messages";
import { askLeague } from "./league/api";
import { send } from "./request";
import type { Layout, SceneData } from "./stream/types";

export type Setting = number | boolean | string;
export type Settings = Record<string, Setting>;

export interface Parameter {
  name: string;
  type: string;
  required?: boolean;
  default?: unknown;
  range?: [number, number];
  choices?: string[];
  unit: string;
  help: string;
  stage?: "surface" | "objects" | "format";
}

/** An action or a query. */
export interface Alternative {
  name: string;
  summary: string;
  fields: Parameter[];
}

export interface AgentEntry {
  name: string;
  summary: string;
  parameters: Parameter[];
  /** The seat options that it comes with. */
  options?: Settings;
  own?: boolean;
}

export interface GameEntry {
  name: string;
  summary: string;
  default_map: string;
  default_opponent: string;
  team_counts: number[];
  /** The highest value of its rule `level` at which a person has won, or 0. */
  levels_won: number;
  agents: AgentEntry[];
  rules: Parameter[];
  seat_options: Parameter[];
}

export interface GeneratorEntry {
  name: string;
  summary: string;
  endless: boolean;
  parameters: Parameter[];
}

export interface Catalogue {
  games: GameEntry[];
  generators: GeneratorEntry[];
  folder: string;
  maps: { name: string }[];
  replays: { name: string; modified: number; bytes: number }[];
  tournaments: { name: string; modified: number; bytes: number }[];
  matches: { id: string; game: string; names: string[]; people: number[]; absent: number[] }[];
}

export interface SeatRequest {
  agent: string | null;
  settings: Settings;
}

export interface MatchRequest {
  game: string;
  seed: number | null;
  map: string;
  map_settings: Settings;
  rules: Settings;
  teams: number;
  seats: SeatRequest[];
}

/** Plays on from a tick of a replay, as a live match. */
export interface ForkRequest {
  /** As for `api.replay`. */
  replay: string;
  tick: number;
  /**
   * The seats that change hands. A seat keeps its options, unless `settings` names them.
   * The others keep their agents, and a person's stays a person's. The server refuses to keep a program that
   * it does not offer.
   */
  seats: (SeatRequest & { seat: number })[];
}

export interface MapRequest {
  generator: string;
  /** The id of an uploaded file, which then takes the generator's place. */
  heightmap?: string;
  seed: number;
  settings: Settings;
  objects: boolean;
}

export interface HeightmapSource {
  width: number;
  height: number;
  min: number;
  max: number;
}

/** `format_keys` names the parameters that decide how this file is read. */
export type UploadReply = { parameters: Parameter[]; format_keys: string[] } & (
  | { id: string; source: HeightmapSource }
  | { unclear: string }
);

export interface Layer {
  name: string;
  values: string;
  legend?: { name: string; colour: number }[];
}

export interface MapReply {
  scene: SceneData;
  info: {
    size: [number, number];
    height: [number, number];
    objects: number;
    walkable_share: number;
    hash: string;
    generator: string;
    seed: number;
    parameters: Settings;
    /** Of an imported map. */
    source?: HeightmapSource;
  };
  layers?: Layer[];
}

export interface ResultsRequest {
  name: string;
  agent: number;
  opponent: number;
  points: number | null;
  page: number;
}

export interface ListedMatch {
  id: number;
  teams: { name: string; score: number; faulty: boolean }[];
  result: number;
  result_b: number;
  end: string;
  game_seconds: number;
}

export interface Results {
  game: string;
  agents: { id: number; name: string }[];
  count: number;
  pages: number;
  matches: ListedMatch[];
}

/** Of a replay, with the hash that it ended with, or of a live match. */
export interface ObservationRequest {
  replay?: string;
  hash?: string;
  match?: string;
  seat: number;
  tick: number;
}

export interface ObservationReply {
  /** Earlier than the one asked for, if the seat's encoder skips that. */
  tick: number;
  /** The text that the protocol sent, or if `encoded`, the features and the mask by name. */
  json: string;
  encoded: boolean;
  active: boolean;
  sensors_known: boolean;
}

/** Whether a league's site serves this page, to show one of its matches. It answers nothing else. */
export const inLeague = location.pathname.endsWith("/watch");

export function urlOf(path: string, query: Record<string, string> = {}): URL {
  const url = new URL(`api/${path}`, location.href);
  const token = new URLSearchParams(location.search).get("token") ?? "";
  url.search = new URLSearchParams({ token, ...query }).toString();
  return url;
}

function request(path: string, body?: object, query?: Record<string, string>): Promise<Response> {
  if (inLeague) return askLeague(path, body);
  return send(urlOf(path, query), body, {
    silence: "The server does not answer. Is holmgang still running in its terminal?",
    refusal: "Open the address that holmgang printed last.",
  });
}

const json = async <T>(path: string, body?: object): Promise<T> => (await request(path, body)).json();

/** Sends JSON to `/api/PATH`, and gives the reply. A failure's message is fit to show. */
export const post: <T>(path: string, body: object) => Promise<T> = json;

/** To `/api/PATH`. */
export function openSocket(path: string, query: Record<string, string> = {}): WebSocket {
  // A form's encoding writes a space as a plus sign, which a path's does not.
  return new WebSocket(urlOf(path, query).href.replace(/^http/, "ws").replaceAll("+", "%20"));
}

export const api = {
  catalogue: () => json<Catalogue>("catalogue"),
  layout: (game: string, teams: number, rules: Settings) =>
    json<{ layout: Layout; rules: Record<string, unknown> }>("layout", { game, teams, rules }),
  startMatch: (match: MatchRequest) => json<{ id: string }>("matches", match),
  /** `people` are the seats that wait for a person. */
  startFork: (fork: ForkRequest) => json<{ id: string; people: number[] }>("forks", fork),
  chunks: (part: object) => json<ChunksReply>("chunks", part),
  replay: (name: string) => request(`replays/${encodeURIComponent(name)}`),
  replayPage: (name: string, logs: boolean) =>
    request(`replays/${encodeURIComponent(name)}/page`, undefined, logs ? { logs: "1" } : {}),
  observation: (wanted: ObservationRequest) => json<ObservationReply>("observation", wanted),
  results: (filter: ResultsRequest) => json<Results>("results", filter),
  map: (name: string) =>
    json<MapReply & { import_parameters: Parameter[] }>(`maps/${encodeURIComponent(name)}`),
  generate: (map: MapRequest) => json<MapReply>("studio", map),
  uploadHeightmap: async (name: string, bytes: ArrayBuffer, format: Settings): Promise<UploadReply> =>
    (
      await request(`heightmaps/${encodeURIComponent(name)}`, bytes, { format: JSON.stringify(format) })
    ).json(),
  saveMap: (map: MapRequest, name: string, overwrite: boolean) =>
    json<{ name: string }>("maps", { ...map, name, overwrite }),
};
