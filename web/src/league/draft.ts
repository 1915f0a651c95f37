import { useState } from "preact/hooks";
import type { SourceFile } from "./api";
import { keep, kept } from "./session";

/** What is in the editor. */
export interface Draft {
  /** Another one starts the editor afresh. */
  key: number;
  /** The upload that it came from, or was last handed in as. */
  base?: number;
  files: SourceFile[];
  /** The path of the file on show. */
  open: string;
  changed: boolean;
}

const BEST_FIRST = [/(bot|main)\.(py|cpp|cc|m?js|java)$/i, /\.(py|cpp|cc|m?js|java)$/i, /./];

/** It opens at what is most likely the student's own code. */
export function draftOf(files: SourceFile[], base?: number): Draft {
  const [first] = BEST_FIRST.flatMap((pattern) => files.filter(({ path }) => pattern.test(path)));
  return { key: Date.now(), base, files, open: first.path, changed: false };
}

export function useDraft() {
  const [state, setState] = useState<{ draft: Draft | null; saved: boolean }>(() => ({
    draft: JSON.parse(kept("draft") ?? "null"),
    saved: true,
  }));
  const change = (make: (draft: Draft | null) => Draft | null) =>
    setState((last) => {
      const draft = make(last.draft);
      return { draft, saved: keep("draft", JSON.stringify(draft)) };
    });
  return { ...state, change };
}

export const hasChanges = (): boolean => JSON.parse(kept("draft") ?? "null")?.changed ?? false;
