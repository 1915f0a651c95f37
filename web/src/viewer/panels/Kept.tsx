import { gameNamed } from "../../games";
import type { Connection } from "../../stream/connection";
import { clock } from "../../text";
import { CopyButton } from "../../ui/CopyButton";

/** What is left of a live match if its server is gone, and how to go on with it. */
export function Kept({ connection: { recording, status } }: { connection: Connection }) {
  if (!recording) return null;
  const { header, end, ticksPerSecond } = recording;
  const own = gameNamed(header.game, header.rules).extension?.(header)?.kept;
  if (own) return <p>{own}</p>;
  const kept = end?.command ? { tick: recording.last, command: end.command } : status.checkpoint;
  if (!kept && end) return <p>The match had not begun, so nothing is recorded.</p>;
  if (!kept) return <p>If holmgang was killed, nothing of this match is recorded.</p>;
  return (
    <>
      <p>
        {`The match is recorded up to ${clock(kept.tick / ticksPerSecond)}. `}
        {end ? "To play on from there, run this" : "If holmgang has stopped, run this to play on from there"}
        {". Then press Esc, and choose Continue this match."}
      </p>
      <div class="row command">
        <code class="grow">{kept.command}</code>
        <CopyButton label="Copy the command" text={kept.command} />
      </div>
    </>
  );
}
