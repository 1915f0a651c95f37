// The dialogs that only a person in a seat meets.
import { Dialog } from "../../ui/Dialog";
import { playingControls } from "../keys";
import type { Viewer } from "../viewer";
import { StallNotice } from "./Hud";
import { People } from "./People";
import { Controls } from "./parts";

interface Props {
  viewer: Viewer;
  resume(): void;
}

export function Ready({ viewer, resume }: Props) {
  const { game, recording, person } = viewer;
  const begun = recording.last > (recording.header.origin?.tick ?? 0);
  return (
    <Dialog title={begun ? "Your match has waited for you" : game.title} onClose={resume}>
      <div class="ready">
        <div class="stack">
          <p>{game.play?.goal ?? `${recording.header.declared?.summary}.`}</p>
          <People viewer={viewer} />
          <StallNotice viewer={viewer} />
        </div>
        <Controls controls={[...(person?.pilot?.controls?.() ?? []), ...playingControls(viewer)]} />
      </div>
      <button type="button" class="primary large" onClick={resume}>
        {begun ? "Continue" : "Start"}
      </button>
    </Dialog>
  );
}

/** Nothing while anyone plays. */
export function Skip({ viewer, resume }: Props) {
  if (!viewer.connection?.status.person?.may_skip) return null;
  const skip = () => {
    viewer.connection?.send({ type: "skip" });
    resume();
  };
  return (
    <button type="button" onClick={skip}>
      Skip to the result
    </button>
  );
}

export function Out({ viewer, resume }: Props) {
  const hasTeam = viewer.person?.hasTeam;
  return (
    <Dialog title="You are out" onClose={resume}>
      <p>
        {hasTeam && "Your team plays on without you. "}
        {viewer.connection?.status.person?.may_skip
          ? "The replay will hold the whole match, even if you skip."
          : "Another person is still playing, so the match goes on, and cannot be skipped."}
      </p>
      <button type="button" class="primary large" onClick={resume}>
        {hasTeam ? "Watch your team" : "Watch the rest"}
      </button>
      <Skip viewer={viewer} resume={resume} />
    </Dialog>
  );
}
