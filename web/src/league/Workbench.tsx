// The editor's screen, for a student who has a draft.
import { useEffect, useState } from "preact/hooks";
import { Confirm, Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { api, type Entrant, type SourceFile } from "./api";
import { Code } from "./Code";
import type { Draft } from "./draft";
import { useAction } from "./hooks";
import { useDiagnosis, Verdict } from "./Verdict";

function NewFile({ files, onAnswer }: { files: SourceFile[]; onAnswer(path?: string): void }) {
  const [path, setPath] = useState("");
  const taken = files.some((file) => file.path === path.trim());
  const submit = (event: Event) => {
    event.preventDefault();
    if (!taken) onAnswer(path.trim());
  };
  return (
    <Dialog title="New file" onClose={() => onAnswer()}>
      <form onSubmit={submit}>
        <label>
          Its name, such as tactics.py
          <input
            type="text"
            required
            autocapitalize="off"
            value={path}
            onInput={(e) => setPath(e.currentTarget.value)}
          />
        </label>
        <Problem message={taken ? "There is such a file already." : undefined} />
        <div class="row">
          <button type="submit">Add</button>
          <button type="button" onClick={() => onAnswer()}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}

interface Props {
  entrant: Entrant;
  draft: Draft;
  /** Whether the draft will survive a reload. */
  saved: boolean;
  edit(make: (draft: Draft) => Partial<Draft>): void;
  onHandedIn(): void;
}

export function Workbench({ entrant, draft, saved, edit, onHandedIn }: Props) {
  const { files, open, base, changed } = draft;
  const [asking, setAsking] = useState<"new" | "delete">();
  const sending = useAction();
  const upload = entrant.history.find(({ id }) => id === base);
  const diagnosis = useDiagnosis(upload);

  const handIn = () =>
    sending.run(async () => {
      const { id } = await api.handIn(files, base);
      edit((now) => (now.key === draft.key ? { base: id, changed: now.files !== files } : {}));
      onHandedIn();
    });
  const write = (text: string) =>
    edit((now) => ({
      files: now.files.map((file) => (file.path === open ? { ...file, text } : file)),
      changed: true,
    }));
  const add = (path?: string) => {
    setAsking(undefined);
    if (path) edit(() => ({ files: [...files, { path, text: "" }], open: path, changed: true }));
  };
  const remove = (sure: boolean) => {
    setAsking(undefined);
    const rest = files.filter(({ path }) => path !== open);
    if (sure) edit(() => ({ files: rest, open: rest[0].path, changed: true }));
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
      event.preventDefault();
      if (changed || !upload) handIn();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const origin = upload ? `upload ${upload.number}` : base ? "your upload" : "the starter";
  return (
    <section aria-label="Editor" class="workbench">
      <Code
        files={files}
        open={open}
        onOpen={(path) => edit(() => ({ open: path }))}
        fault={diagnosis?.fault}
        onChange={write}
        changed={changed}
      >
        <button type="button" onClick={() => setAsking("new")}>
          New file
        </button>
        {files.length > 1 && (
          <button type="button" onClick={() => setAsking("delete")}>
            Delete
          </button>
        )}
      </Code>
      <div>
        <div class="row">
          <button type="button" class="primary" aria-disabled={sending.busy} onClick={handIn}>
            {sending.busy ? "Handing in…" : "Hand in"}
          </button>
          <span class="note">
            {changed
              ? `Your changes to ${origin} are not handed in. They last until you close this tab.`
              : `This is ${origin}.`}
          </span>
        </div>
        <Problem
          message={saved ? undefined : "The browser does not keep this draft. Hand it in before you reload."}
        />
        <Problem message={sending.error} />
        <Verdict entrant={entrant} upload={upload} diagnosis={diagnosis} />
      </div>
      {asking === "new" && <NewFile files={files} onAnswer={add} />}
      {asking === "delete" && (
        <Confirm title={`Delete ${open}?`} action="Delete" onAnswer={remove}>
          Your earlier uploads keep their copies of it.
        </Confirm>
      )}
    </section>
  );
}
