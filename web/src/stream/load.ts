// Reads a whole stream, from the server or from the page itself.
import { api } from "../api";
import { bytesOf } from "./decode";
import { Recording } from "./recording";
import type { Line } from "./types";

export function* linesOf(text: string): Generator<Line> {
  for (const line of text.split("\n")) {
    if (line) yield JSON.parse(line);
  }
}

/** A long match is more text than one string can hold. */
async function* linesIn({ body }: Response): AsyncGenerator<Line> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
    const end = read.value.lastIndexOf("\n") + 1;
    if (end > 0) yield* linesOf(rest + read.value.slice(0, end));
    rest = end > 0 ? read.value.slice(end) : rest + read.value;
  }
  yield* linesOf(rest);
}

async function read(response: Response): Promise<Recording> {
  let recording: Recording | undefined;
  for await (const line of linesIn(response)) {
    if (line.type === "error") throw new Error(line.message);
    if (line.type === "header") recording = new Recording(line);
    if (line.type === "tick") recording?.add(line);
    if (line.type === "end" && recording) recording.end = line;
  }
  if (!recording || recording.empty) throw new Error("The replay is empty.");
  return recording;
}

export const loadReplay = async (name: string) => read(await api.replay(name));

const embedded = document.getElementById("stream")?.textContent?.trim() ?? "";

/** Whether this page was exported with a replay inside, and so has no server. */
export const isExported = embedded !== "";

export async function loadEmbedded(): Promise<Recording> {
  try {
    const stream = new Blob([bytesOf(embedded)]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await read(new Response(stream));
  } catch {
    throw new Error("The replay inside this page is damaged. Export it again.");
  }
}
