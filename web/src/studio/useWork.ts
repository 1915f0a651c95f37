import { useState } from "preact/hooks";
import { messageOf } from "../text";
import { useRedraw } from "../ui/hooks";
import type { Work } from "./work";

/** It outlasts the studio's screen, so that a visit to another loses nothing. */
let kept: Work | undefined;
let attempts = 0;

addEventListener("beforeunload", (event) => {
  if (kept?.unsaved) event.preventDefault();
});

export function useWork(first: () => Work) {
  const redraw = useRedraw();
  const [status, setStatus] = useState<{ busy?: boolean; error?: string }>({});
  kept ??= first();

  const change = (changes: (work: Work) => Partial<Work>) => {
    if (kept) kept = { ...kept, ...changes(kept) };
    redraw();
  };
  /** Changes nothing if `load` fails, or is overtaken by a later one. */
  const attempt = async (load: () => Promise<Partial<Work>>) => {
    const number = ++attempts;
    setStatus({ busy: true });
    try {
      const changes = await load();
      if (number !== attempts) return;
      change(() => changes);
      setStatus({});
    } catch (failure) {
      if (number === attempts) setStatus({ error: messageOf(failure) });
    }
  };
  return { ...kept, ...status, change, attempt };
}
