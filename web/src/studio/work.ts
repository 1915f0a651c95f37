// What the studio is working on, and the requests that make it.
import {
  api,
  type GeneratorEntry,
  type HeightmapSource,
  type MapReply,
  type MapRequest,
  type Parameter,
  type Settings,
} from "../api";
import { RequestError } from "../request";
import { rounded } from "../text";

/** The server's limit. Checking here saves sending what it would refuse. */
const MOST_MIB = 64;
const NOT_FOUND = 404;

/** A file, with the settings that say how to read it and their declarations. */
export interface Reading {
  file: File;
  format: Settings;
  parameters: Parameter[];
}

/** A refusal that other settings of the format may lift. */
export class UnclearFormat extends Error {
  constructor(
    message: string,
    readonly reading: Reading,
  ) {
    super(message);
  }
}

/** A generator, or a file that stands in for one. */
export interface Source extends GeneratorEntry {
  heightmap?: { id: string; bytes: ArrayBuffer; reading: Reading };
  /** Of the heightmap, which a saved map describes but does not hold. */
  samples?: HeightmapSource;
  /** For a saved map: why it cannot be made again. */
  lack?: string;
  /** For a saved map: how its heightmap was read. */
  savedFormat?: Settings;
}

/** The settings in the sidebar. */
export interface Form {
  source: Source;
  seed: number | null;
  surface: Settings;
  objects: Settings;
}

export interface Recipe {
  source: Source;
  seed: number;
  surface: Settings;
  /** Null if none are placed. */
  objects: Settings | null;
}

/** A saved map that cannot be made again has no recipe. */
export type Shown = MapReply & { recipe?: Recipe };

export interface Work {
  form: Form;
  shown?: Shown;
  unsaved: boolean;
}

export const ofStage = ({ parameters }: GeneratorEntry, stage: string) =>
  parameters.filter((parameter) => (parameter.stage ?? "surface") === stage);

const summaryOf = ({ width, height, min, max }: HeightmapSource) =>
  `${width} × ${height} samples, from ${rounded(min)} to ${rounded(max)}`;

function importing(name: string, samples: HeightmapSource, parameters: Parameter[]): Source {
  // The slider runs from no water at all to nothing else.
  const range: [number, number] = [Math.ceil(samples.min) - 1, Math.ceil(samples.max)];
  return {
    name,
    summary: summaryOf(samples),
    endless: false,
    samples,
    parameters: parameters.map((entry) => (entry.name === "sea_level" ? { ...entry, range } : entry)),
  };
}

async function sendFile(file: File, bytes: ArrayBuffer, format: Settings) {
  const reply = await api.uploadHeightmap(file.name, bytes, format);
  const parameters = reply.parameters.filter(({ name }) => reply.format_keys.includes(name));
  const reading = { file, format, parameters };
  if ("unclear" in reply) throw new UnclearFormat(reply.unclear, reading);
  return { ...reply, reading };
}

export async function upload(file: File, format: Settings): Promise<Source> {
  if (file.size > MOST_MIB * 2 ** 20) {
    throw new Error(`${file.name} is over ${MOST_MIB} MiB. Scale it down, or use "holmgang map import".`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. Is it a folder?`);
  });
  const { id, source, parameters, reading } = await sendFile(file, bytes, format);
  return { ...importing(file.name, source, parameters), heightmap: { id, bytes, reading } };
}

/** The settings to offer for a refused file: the last ones tried, or else those of the map that lacks it. */
export function offered(reading: Reading, { savedFormat = {} }: Source): Reading {
  if (Object.keys(reading.format).length > 0) return reading;
  const saved = reading.parameters.filter(({ name }) => name in savedFormat);
  return { ...reading, format: Object.fromEntries(saved.map(({ name }) => [name, savedFormat[name]])) };
}

/** What an import chose, for the form. A sea below all samples is shown just below, which makes the same map. */
export function chosenFor({ parameters }: Source, chosen: Settings): Settings {
  const lowest = parameters.find(({ name }) => name === "sea_level")?.range?.[0] ?? -Infinity;
  return { ...chosen, sea_level: Math.max(lowest, Number(chosen.sea_level)) };
}

/** The server keeps only a few heightmaps, so one that it has let go is sent again. */
async function ask<T>({ source, seed, surface, objects }: Recipe, send: (map: MapRequest) => Promise<T>) {
  const { name, heightmap } = source;
  const request = { generator: name, seed, settings: { ...surface, ...objects }, objects: !!objects };
  try {
    return await send({ ...request, heightmap: heightmap?.id });
  } catch (error) {
    if (!heightmap || !(error instanceof RequestError) || error.status !== NOT_FOUND) throw error;
    heightmap.id = (await sendFile(heightmap.reading.file, heightmap.bytes, heightmap.reading.format)).id;
    return send({ ...request, heightmap: heightmap.id });
  }
}

export const make = async (recipe: Recipe): Promise<Shown> => ({
  ...(await ask(recipe, api.generate)),
  recipe,
});

export const save = (recipe: Recipe, name: string, overwrite: boolean) =>
  ask(recipe, (map) => api.saveMap(map, name, overwrite));

/** A saved map, with the settings that made it. */
export async function reopen(name: string, generators: GeneratorEntry[]): Promise<Work> {
  const saved = await api.map(name);
  const { generator, seed, parameters, source: samples } = saved.info;
  const known = generators.find((entry) => entry.name === generator);
  const source: Source = samples
    ? {
        ...importing(name, samples, saved.import_parameters),
        lack: `To change this map, open its heightmap again: ${summaryOf(samples)}`,
        savedFormat: parameters,
      }
    : (known ?? {
        name,
        summary: "",
        endless: false,
        parameters: [],
        lack: "The generator that made this map is not in this program",
      });
  const given = samples ? chosenFor(source, parameters) : parameters;
  const [surface, objects] = ["surface", "objects"].map((stage) =>
    Object.fromEntries(
      ofStage(source, stage).flatMap(({ name: key }) =>
        (given[key] ?? null) === null ? [] : [[key, given[key]]],
      ),
    ),
  );
  // A file holds no layers, so the map is made again. If that gives another, the file's is the one to show.
  const recipe = { source, seed, surface, objects: saved.info.objects > 0 ? objects : null };
  const again = source.lack ? undefined : await make(recipe).catch(() => undefined);
  const shown = again?.info.hash === saved.info.hash ? again : saved;
  return { form: { source, seed, surface, objects }, shown, unsaved: false };
}
