import { useState } from "preact/hooks";
import type { Settings } from "../api";
import { Dialog } from "../ui/Dialog";
import { Fields } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import type { Reading } from "./work";

interface Props {
  reading: Reading;
  /** Why the file was refused, if it was. */
  problem?: string;
  onRead(format: Settings): void;
  onClose(): void;
}

/** Asks for what a heightmap does not say of itself. */
export function AskFormat({ reading, problem, onRead, onClose }: Props) {
  const [format, setFormat] = useState(reading.format);
  return (
    <Dialog title={`How to read ${reading.file.name}`} onClose={onClose}>
      <Problem message={problem} />
      <Fields parameters={reading.parameters} settings={format} onChange={setFormat} />
      <div class="row">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={() => onRead(format)}>
          Read it
        </button>
      </div>
    </Dialog>
  );
}
