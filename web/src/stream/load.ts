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

async function read(response: Response): Promise<Recording> {
  let recording: Recording | undefined;
  for (const line of linesOf(await response.text())) {
    if (line.type === "error") throw new Error(line.message);
    if (line.type === "header") recording = new Recording(line);
    if (line.type === "tick") recording?.add(line);
    if (line.type === "end" && recording) recording.end = line;
  }
  if (!recording?.ticks.length) throw new Error("The replay is empty.");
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
