// Real heightmaps in the studio: a file is chosen or dropped, and then stands in for a generator.
import { useEffect, useRef, useState } from "preact/hooks";
import { api, type GeneratorEntry, type HeightmapSource, type Settings } from "../api";
import { rounded } from "../text";
import { useLoaded } from "../ui/hooks";
import { Problem } from "../ui/Notice";

/** The server's limit. Checking here saves sending what it would refuse. */
const MOST_MIB = 64;

export interface Source extends GeneratorEntry {
  /** The id of an uploaded file. */
  heightmap?: string;
}

const summaryOf = ({ width, height, min, max }: HeightmapSource) =>
  `${width} × ${height} samples, from ${rounded(min)} to ${rounded(max)}`;

async function upload(file: File): Promise<Source> {
  if (file.size > MOST_MIB * 2 ** 20) {
    throw new Error(`${file.name} is over ${MOST_MIB} MiB. Scale it down, or use "holmgang map import".`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. Is it a folder?`);
  });
  const { id, source, parameters } = await api.uploadHeightmap(file.name, bytes);
  // The slider runs from no water at all to nothing else.
  const range: [number, number] = [Math.ceil(source.min) - 1, Math.ceil(source.max)];
  return {
    name: file.name,
    summary: summaryOf(source),
    endless: false,
    heightmap: id,
    parameters: parameters.map((entry) => (entry.name === "sea_level" ? { ...entry, range } : entry)),
  };
}

/** What an import chose, for the form. A sea below all samples is shown just below, which makes the same map. */
export function chosenFor({ parameters }: Source, chosen: Settings): Settings {
  const lowest = parameters.find(({ name }) => name === "sea_level")?.range?.[0] ?? -Infinity;
  return { ...chosen, sea_level: Math.max(lowest, Number(chosen.sea_level)) };
}

/** Returns whether a file is being held over the window. */
function useFileDrop(onDrop: (file: File) => void): boolean {
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", handle?: (files: FileList) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault(); // Or the browser would leave the app to show the file.
          handle?.(event.dataTransfer.files);
        },
        { signal: listening.signal },
      );
    // Each element that the pointer crosses is entered before the last is left.
    on("dragenter", () => setDepth((count) => count + 1));
    on("dragleave", () => setDepth((count) => Math.max(0, count - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      if (files.length > 0) onDrop(files[0]);
    });
    return () => listening.abort();
  }, []);
  return depth > 0;
}

interface Props {
  /** The one that the studio is working from. */
  source: Source;
  onOpen(source: Source): void;
}

export function OpenHeightmap({ source, onOpen }: Props) {
  const [chosen, setChosen] = useState<{ file: File }>();
  const opened = useLoaded(async () => chosen && upload(chosen.file), [chosen]);
  const hovering = useFileDrop((file) => setChosen({ file }));
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => opened.value && onOpen(opened.value), [opened.value]);

  // The map that was there stays, so the message must not pass it off as the refused file's.
  const refusal = opened.error && `${opened.error.replace(/\.$/, "")}. The map is still from ${source.name}.`;
  useEffect(() => setChosen(undefined), [source]);

  const hint = source.heightmap ? source.summary : "Or drop one here: PNG, .asc, .hgt, .raw or .r16";
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => picker.current?.click()}>
          Open a heightmap
        </button>
        <small class="grow">{chosen && opened.busy ? "Reading…" : hint}</small>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".png,.asc,.txt,.hgt,.raw,.r16"
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) setChosen({ file: input.files[0] });
          input.value = ""; // So that the same file can be chosen again.
        }}
      />
      <Problem message={refusal} />
      {hovering && <div class="drop-zone">Drop a heightmap to make a map of it</div>}
    </>
  );
}
