import { useState } from "preact/hooks";
import { messageOf } from "../text";
import { useRedraw } from "../ui/hooks";
import type { Work } from "./work";

/** It outlasts the studio's screen, so that a visit to another loses nothing. */
let kept: Work | undefined;
let attempts = 0;
let loading: Promise<unknown> = Promise.resolve();

const isUnsaved = () => !!kept?.unsaved;

addEventListener("beforeunload", (event) => {
  if (isUnsaved()) event.preventDefault();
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
      const loaded = load();
      loading = loaded.catch(() => {});
      const changes = await loaded;
      if (number !== attempts) return;
      change(() => changes);
      setStatus({});
    } catch (failure) {
      if (number === attempts) setStatus({ error: messageOf(failure) });
    }
  };
  /** For what is often refused: it overtakes nothing. */
  const attemptNext: typeof attempt = async (load) => {
    await loading;
    await attempt(load);
  };
  return { ...kept, ...status, change, attempt, attemptNext, isUnsaved };
}
