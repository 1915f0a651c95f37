import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, inLeague, type ObservationReply, type ObservationRequest } from "../../api";
import { isExported } from "../../stream/load";
import { messageOf } from "../../text";
import { CopyButton } from "../../ui/CopyButton";
import { Problem } from "../../ui/Problem";
import type { Viewer } from "../viewer";
import { JsonTree } from "./JsonTree";

interface Answer {
  request: ObservationRequest;
  reply?: ObservationReply;
  error?: string;
}

/** One request is under way at a time, so that scrubbing piles none up. The last answer stays until the next. */
function useObservation(request: ObservationRequest): { answer?: Answer; stale: boolean } {
  const [answer, setAnswer] = useState<Answer>();
  const busy = useRef(false);
  const stale = JSON.stringify(request) !== JSON.stringify(answer?.request);
  useLayoutEffect(() => {
    if (!stale || busy.current) return;
    busy.current = true;
    const settle = (outcome: Omit<Answer, "request">) => {
      busy.current = false;
      setAnswer({ request, ...outcome });
    };
    api.observation(request).then(
      (reply) => settle({ reply }),
      (error) => settle({ error: messageOf(error) }),
    );
  });
  return { answer, stale };
}

/** How what is shown differs from what the seat was sent in this turn, if it does. */
function caveatOf({ recording }: Viewer, { seat, tick }: ObservationRequest, reply: ObservationReply) {
  const { ticks_per_turn } = recording.header.layout;
  const timedOut = (at: number) =>
    recording.journal.between(seat, at, at + 1).some(({ kind }) => kind === "timeout");
  if (recording.at(tick).states?.[seat] === "crashed") return "It had crashed, so it was not sent this.";
  if (!reply.active) return "It was out of play, so it gave no orders for this.";
  if (reply.tick < tick)
    return `Its encoder skips this turn. This is of turn ${reply.tick / ticks_per_turn}.`;
  if (timedOut(tick) && timedOut(tick - ticks_per_turn))
    return "It was late with the turn before, so it may not have been sent this.";
  return reply.sensors_known ? undefined : "Which sensors it read is not recorded, so here are all of them.";
}

function Served({ viewer, replay }: { viewer: Viewer; replay?: string }) {
  const { recording, display, connection, turn, unfolded } = viewer;
  const { answer, stale } = useObservation({
    ...(replay ? { replay, hash: recording.end?.result.hash } : { match: connection?.id }),
    seat: display.followed,
    tick: turn * recording.header.layout.ticks_per_turn,
  });
  const reply = answer?.reply;
  const value = useMemo(() => reply && JSON.parse(reply.json), [reply]);
  const caveat = answer && reply && caveatOf(viewer, answer.request, reply);
  return (
    <div class="observation" aria-busy={stale}>
      <div class="row">
        <h3 class="grow">{reply?.encoded ? "Encoded observation" : "Observation"}</h3>
        {reply && <CopyButton label="Copy the observation as JSON" text={reply.json} />}
      </div>
      {caveat && <p class="help">{caveat}</p>}
      {!answer && <p class="help">Loading…</p>}
      <Problem message={answer?.error} />
      {reply && <JsonTree label="Observation" value={value} unfolded={unfolded} />}
    </div>
  );
}

/** What the followed seat was sent in this turn. No stream holds it: the server works it out. */
export function Observation({ viewer, replay }: { viewer: Viewer; replay?: string }) {
  if (inLeague && !viewer.recording.header.logs?.includes(viewer.display.followed))
    return (
      <div class="observation">
        <h3>Observation</h3>
        <p class="help">Only your own seats' observations are shown.</p>
      </div>
    );
  if (!isExported) return <Served viewer={viewer} replay={replay} />;
  return (
    <div class="observation">
      <h3>Observation</h3>
      <p class="help">
        A saved page holds no observations. To see them, open the replay with{" "}
        <code>holmgang watch FILE.hreplay</code>.
      </p>
    </div>
  );
}
