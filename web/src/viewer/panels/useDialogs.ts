// Which dialog lies over a match, and how that holds the match up.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Viewer } from "../viewer";

export type DialogName = "ready" | "pause" | "out" | "scores" | "final" | "fork" | "continue";

export interface DialogControl {
  name?: DialogName;
  /** Whether it appeared by itself. */
  unasked: boolean;
  /** Whether a form in the HUD holds the match up. */
  typing: boolean;
  /** Changes the dialog, or closes it. */
  open(name?: DialogName): void;
  /** Opens one over a match that may be running. */
  pause(name?: DialogName): void;
  /** Closes the dialog and lets the match go on. */
  resume(): void;
  /** Each open dialog calls this, a game's own too, and what it returns on closing. */
  count(): () => void;
}

/** Whether a field of one of the HUD's forms has the focus. */
function useTyping(): boolean {
  const [typing, setTyping] = useState(false);
  // A field that is removed sends no event, but a redraw follows.
  const look = () => setTyping(!!document.activeElement?.closest(".hud form"));
  useEffect(look);
  useEffect(() => {
    const listeners = new AbortController();
    for (const type of ["focusin", "focusout"])
      addEventListener(type, () => setTimeout(look), { signal: listeners.signal });
    return () => listeners.abort();
  }, []);
  return typing;
}

/** A person's match stands for as long as they are `busy`. `interrupt` opens a dialog that they did not ask for. */
function useSeat(viewer: Viewer, busy: boolean, interrupt: (name?: DialogName) => void): void {
  const { person, connection, playhead } = viewer;
  const seated = !!person && playhead.ongoing;
  const lost = connection?.lost;
  const wasLost = useRef(false);
  const holding = busy || !!lost || wasLost.current;
  const retired = !!person?.retired;
  const othersAwaited = !!person && person.awaited.length > 0;

  useLayoutEffect(() => {
    if (!seated) return;
    // On coming back the server waits, as it does at first.
    if (lost) interrupt();
    else if (retired) interrupt("out");
    else if (wasLost.current) interrupt("ready");
    else return;
    wasLost.current = !!lost;
  }, [lost, retired]);
  useLayoutEffect(() => {
    if (seated) connection?.send({ type: "pause", paused: holding });
  }, [holding]);
  // After another's pause everyone says when they are ready, so that nobody is caught unawares.
  useLayoutEffect(() => {
    if (seated && othersAwaited && !holding && !retired) interrupt("pause");
  }, [othersAwaited]);
  useEffect(() => {
    const leave = () => document.hidden && seated && !holding && !person.skipping && interrupt("pause");
    document.addEventListener("visibilitychange", leave);
    return () => document.removeEventListener("visibilitychange", leave);
  }, [seated, holding]);
}

export function useDialogs(viewer: Viewer): DialogControl {
  const { playhead, person } = viewer;
  const [shown, show] = useState<{ name?: DialogName; unasked?: boolean }>({
    name: person && playhead.ongoing ? "ready" : undefined,
  });
  const [opened, setOpened] = useState(0);
  const typing = useTyping();
  const wasPaused = useRef(false);
  const open = (name?: DialogName) => show({ name });
  const interrupt = (name?: DialogName) => show({ name, unasked: !!name });

  useSeat(viewer, !!shown.name || opened > 0 || typing, interrupt);
  useEffect(() => {
    if (playhead.playedOut) interrupt("final");
  }, [playhead.playedOut]);
  // The browser gives the focus back to the menu's button, which would take Space from the match.
  useEffect(() => {
    if (!shown.name) document.querySelector<HTMLElement>(".hud button:focus")?.blur();
  }, [shown.name]);

  return {
    name: shown.name,
    unasked: !!shown.unasked,
    typing,
    open,
    pause(name = "pause") {
      wasPaused.current = playhead.paused;
      if (!person) playhead.paused = true;
      open(name);
    },
    resume() {
      if (!person && !wasPaused.current && !playhead.finished) playhead.paused = false;
      open();
    },
    count() {
      setOpened((count) => count + 1);
      return () => setOpened((count) => count - 1);
    },
  };
}
