import { useLayoutEffect } from "preact/hooks";
import type { Connection } from "../../stream/connection";
import type { Recording } from "../../stream/recording";
import { DialogHost } from "../../ui/Dialog";
import { useHosted, useRedraw, useTitle } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { Debugger } from "../debugger/Debugger";
import { playingKey, watchingKey } from "../keys";
import { Viewer } from "../viewer";
import { Dialogs } from "./Dialogs";
import { Hud, titleOf } from "./Hud";
import { useDialogs } from "./useDialogs";

interface Props {
  recording: Recording;
  connection?: Connection;
  /** The name of its replay on the server, once there is one. */
  replay?: string;
  /** From a link to a moment. */
  query?: URLSearchParams;
}

function Panels({ viewer, replay, query }: Pick<Props, "replay" | "query"> & { viewer: Viewer }) {
  const { playhead, person, extension } = viewer;
  const { name, unasked, typing, open, pause, resume, count } = useDialogs(viewer);
  viewer.onChange = useRedraw();
  useTitle(titleOf(viewer));

  viewer.onKey = (event) => {
    extension?.onKey(event, viewer);
    if (event.code !== "Escape") return (person ? playingKey : watchingKey)(viewer, event);
    if (event.repeat) return true;
    if (person && playhead.finished) open("final");
    else pause();
    return true;
  };
  useLayoutEffect(() => {
    if (query) viewer.change(() => viewer.restore(query));
  }, [query]);

  return (
    <DialogHost.Provider value={{ unasked, count }}>
      <div class="hud-frame">
        <Hud
          viewer={viewer}
          replay={replay}
          typing={typing}
          onMenu={() => pause()}
          onFork={() => pause("fork")}
        />
      </div>
      {viewer.debugging && !person && <Debugger viewer={viewer} replay={replay} />}
      {extension && name !== "pause" && <extension.Status match={viewer} />}
      {name && <Dialogs key={name} name={name} viewer={viewer} replay={replay} open={open} resume={resume} />}
    </DialogHost.Provider>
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
