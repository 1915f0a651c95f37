// Real heightmaps in the studio: a file is chosen or dropped, and then stands in for a generator.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Reading, Source } from "./work";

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
  onOpen(file: File): void;
  onReread(reading: Reading): void;
}

export function OpenHeightmap({ source, onOpen, onReread }: Props) {
  const latest = useRef(onOpen);
  latest.current = onOpen;
  const hovering = useFileDrop((file) => latest.current(file));
  const picker = useRef<HTMLInputElement>(null);
  const reading = source.heightmap?.reading;
  const hint = source.heightmap ? source.summary : "Or drop one here: GeoTIFF, PNG, .asc, .hgt or raw";
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => picker.current?.click()}>
          Open a heightmap
        </button>
        <small class="grow">{source.lack ?? hint}</small>
      </div>
      {reading && reading.parameters.length > 0 && (
        <button type="button" onClick={() => onReread(reading)}>
          Read it another way
        </button>
      )}
      <input
        ref={picker}
        type="file"
        hidden
        accept=".tif,.tiff,.png,.asc,.txt,.hgt,.raw,.r16,.r32,.bil,.flt"
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) onOpen(input.files[0]);
          input.value = ""; // So that the same file can be chosen again.
        }}
      />
      {hovering && <div class="drop-zone">Drop a heightmap to make a map of it</div>}
    </>
  );
}
