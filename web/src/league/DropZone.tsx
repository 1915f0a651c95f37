import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../ui/Problem";
import { api } from "./api";
import { useAction } from "./hooks";

interface Props {
  mostBytes: number;
  onHandedIn(): void;
}

/** A file may be dropped anywhere on the page, since a near miss would make the browser leave it. */
export function DropZone({ mostBytes, onHandedIn }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [hovering, setHovering] = useState(false);
  const { busy, error, run } = useAction();
  const limit = `${mostBytes / 2 ** 20} MiB`;

  const handIn = (files: File[], isFolder = false) =>
    run(async () => {
      if (files.length > 1 || isFolder) throw new Error("Put the files into one zip, and upload that.");
      if (files[0].size > mostBytes) throw new Error(`${files[0].name} is larger than ${limit}.`);
      await api.upload(files[0]);
      onHandedIn();
    });
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    if (currentTarget.files?.length) handIn([...currentTarget.files]);
    currentTarget.value = ""; // So that the same file can be chosen again.
  };
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      const { type, dataTransfer } = event;
      if (!dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(type === "dragover");
      if (type === "drop" && dataTransfer.files.length > 0)
        handIn([...dataTransfer.files], dataTransfer.items[0].webkitGetAsEntry()?.isDirectory);
    };
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, onDrag);
    return () => {
      for (const type of types) removeEventListener(type, onDrag);
    };
  }, [busy]);

  return (
    <div class={hovering ? "card drop hovering" : "card drop"}>
      <h3>Upload your agent</h3>
      <p class="note">{`Drop a source file here, or a zip of up to ${limit}.`}</p>
      <input ref={input} type="file" hidden onChange={choose} />
      <button
        type="button"
        class="primary"
        aria-disabled={busy}
        onClick={() => busy || input.current?.click()}
      >
        {busy ? "Uploading…" : "Choose a file"}
      </button>
      <Problem message={error} />
    </div>
  );
}
