import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Connection } from "../../stream/connection";
import type { Recording } from "../../stream/recording";
import { useHosted, useRedraw, useTitle } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { Debugger } from "../debugger/Debugger";
import { watchingKey } from "../keys";
import { Viewer } from "../viewer";
import { type DialogName, Dialogs } from "./Dialogs";
import { Hud } from "./Hud";

interface Props {
  recording: Recording;
  connection?: Connection;
  /** The name of its replay on the server, once there is one. */
  replay?: string;
  /** From a link to a moment. */
  query?: URLSearchParams;
}

function Panels({ viewer, replay, query }: Pick<Props, "replay" | "query"> & { viewer: Viewer }) {
  const { playhead, person, connection, extension } = viewer;
  const [dialog, setDialog] = useState<DialogName>();
  const wasPaused = useRef(false);
  viewer.onChange = useRedraw();
  useTitle(viewer.game.title);

  const pause = (name: DialogName = "pause") => {
    wasPaused.current = playhead.paused && !person;
    playhead.paused = true;
    setDialog(name);
  };
  const resume = () => {
    if (!wasPaused.current && !playhead.finished) playhead.paused = false;
    setDialog(undefined);
  };
  viewer.onKey = (event) => {
    extension?.onKey(event, viewer);
    if (event.code !== "Escape")
      return person ? /^(Space|Arrow|Tab)/.test(event.code) : watchingKey(viewer, event);
    if (person && playhead.finished) setDialog("final");
    else pause();
    return true;
  };

  useLayoutEffect(() => {
    if (query) viewer.change(() => viewer.restore(query));
  }, [query]);
  useEffect(() => {
    if (playhead.playedOut) setDialog("final");
  }, [playhead.playedOut]);
  // A person's match waits until they are ready: at first, and after the connection was lost.
  useLayoutEffect(() => {
    if (!person || !playhead.ongoing) return;
    if (connection?.lost) setDialog(undefined);
    else pause("ready");
  }, [connection?.lost]);
  // Nor does it go on while they look at another tab.
  useEffect(() => {
    const leave = () => document.hidden && person && connection?.running && pause();
    document.addEventListener("visibilitychange", leave);
    return () => document.removeEventListener("visibilitychange", leave);
  }, []);
  // Pausing is for everyone, so another person's pause shows here too.
  useEffect(() => {
    if (!person || !playhead.ongoing) return;
    setDialog((open) =>
      connection?.status.paused ? (open ?? "pause") : open === "ready" ? open : undefined,
    );
  }, [connection?.status.paused]);

  return (
    <>
      <div class="hud-frame">
        <Hud viewer={viewer} replay={replay} onMenu={() => pause()} onFork={() => pause("fork")} />
      </div>
      {viewer.debugging && !person && <Debugger viewer={viewer} replay={replay} />}
      {extension && dialog !== "pause" && <extension.Status match={viewer} />}
      {dialog && <Dialogs name={dialog} viewer={viewer} replay={replay} open={setDialog} resume={resume} />}
    </>
  );
}

export function MatchScreen({ recording, connection, replay, query }: Props) {
  const { host, guest, error } = useHosted((element) => new Viewer(element, recording, connection));
  if (error) return <Failure title="The match cannot be shown" message={error} />;
  return (
    <main class="match">
      <div ref={host} class="stage" />
      {guest && <Panels viewer={guest} replay={replay} query={query} />}
    </main>
  );
}
