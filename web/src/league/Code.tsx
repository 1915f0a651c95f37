import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useHosted, useLoaded } from "../ui/hooks";
import { Problem } from "../ui/Problem";
import type { Fault, SourceFile } from "./api";
import type { Editor } from "./editor";

interface Props {
  files: SourceFile[];
  open: string;
  onOpen(path: string): void;
  fault?: Fault | null;
  /** Without it, the code can only be read. */
  onChange?(text: string): void;
  /** Whether it has changed since the fault was found. */
  changed?: boolean;
  /** More buttons, beside the files. */
  children?: ComponentChildren;
}

/** A verdict that comes meanwhile must not take the cursor away. */
const isTyping = (changed?: boolean) => changed && document.activeElement?.closest(".cm-editor");

function Pane({ kind, files, open, fault, onChange, changed }: Props & { kind: typeof Editor }) {
  const { host, guest } = useHosted((element) => new kind(element));
  const text = files.find(({ path }) => path === open)?.text ?? null;
  if (guest) guest.onChange = onChange;
  useLayoutEffect(() => {
    guest?.show(open, text ?? "");
    guest?.mark(fault?.file === open ? fault : undefined, !isTyping(changed));
  }, [guest, open, fault]);
  return (
    <>
      <div ref={host} hidden={text === null} />
      {text === null && (
        <p class="empty">This file is not text, or is too large to show. It stays as it is.</p>
      )}
    </>
  );
}

export function Code(props: Props) {
  const { files, open, onOpen, fault, onChange, changed, children } = props;
  const { value: script, error } = useLoaded(() => import("./editor.js"), []);
  useLayoutEffect(() => {
    if (fault && !isTyping(changed) && files.some(({ path }) => path === fault.file)) onOpen(fault.file);
  }, [fault]);
  return (
    <div>
      <div class="code">
        <div class="row files">
          <nav aria-label="Files">
            {files.map(({ path }) => (
              <button key={path} type="button" aria-current={path === open} onClick={() => onOpen(path)}>
                {path}
              </button>
            ))}
          </nav>
          {children}
        </div>
        {script ? <Pane {...props} kind={script.Editor} /> : <p class="empty">Loading the editor…</p>}
      </div>
      <Problem message={error && "The editor did not load. Reload the page."} />
      <p id="editor-keys" class="note">
        {onChange && "Tab indents. To leave the editor, press Esc and then Tab. Ctrl+S hands in. "}
        Ctrl+F searches.
      </p>
    </div>
  );
}
