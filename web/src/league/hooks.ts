import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../text";
import { type Loaded, useLoaded } from "../ui/hooks";

export type Polled<T> = Loaded<T> & { refresh(): void };

/** Loads again `seconds` after each reply. A hidden tab waits until it is looked at. */
export function usePolled<T>(
  load: () => Promise<T>,
  seconds: (value?: T) => number,
  inputs: unknown[] = [],
): Polled<T> {
  const [round, setRound] = useState(0);
  const loaded = useLoaded(load, [round, ...inputs]);
  const refresh = () => setRound((last) => last + 1);
  useEffect(() => {
    if (loaded.busy) return;
    const refreshIfSeen = () => document.hidden || refresh();
    const timer = setTimeout(refreshIfSeen, 1000 * seconds(loaded.value));
    document.addEventListener("visibilitychange", refreshIfSeen);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refreshIfSeen);
    };
  }, [loaded]);
  return { ...loaded, refresh };
}

/** Runs what a button does, one thing at a time, and keeps its failure. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const run = (action: () => Promise<unknown>) => {
    if (state.busy) return;
    setState({ busy: true });
    action().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error: messageOf(error) }),
    );
  };
  return { ...state, run };
}
