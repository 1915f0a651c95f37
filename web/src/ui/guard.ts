// Keeps the keys and clicks of play from a dialog that appears by itself.
import { useLayoutEffect, useState } from "preact/hooks";

const GUARD_MILLISECONDS = 1000;
/** Clicks that follow each other more closely than this are still part of play. */
const CALM_MILLISECONDS = 500;
const OPERATING_KEYS = ["Space", "Enter", "NumpadEnter", "Escape", "Tab"];

/** True for a moment after it is mounted, and until the clicking has stopped. No key operates the page meanwhile. */
export function useGuard(wanted: boolean): boolean {
  const [guarded, setGuarded] = useState(wanted);
  useLayoutEffect(() => {
    if (!guarded) return undefined;
    const listeners = new AbortController();
    const options = { signal: listeners.signal, capture: true };
    const earliest = performance.now() + GUARD_MILLISECONDS;
    let timer: number | undefined;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => setGuarded(false), Math.max(CALM_MILLISECONDS, earliest - performance.now()));
    };
    wait();
    addEventListener("pointerdown", wait, options);
    addEventListener(
      "keydown",
      (event) => OPERATING_KEYS.includes(event.code) && event.preventDefault(),
      options,
    );
    return () => {
      clearTimeout(timer);
      listeners.abort();
    };
  }, [guarded]);
  return guarded;
}
