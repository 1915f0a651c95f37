import { useState } from "preact/hooks";
import type { Seat } from "../../stream/types";
import { counted } from "../../text";
import type { Viewer } from "../viewer";
import { SeatName } from "./parts";

const MOST_SHOWN = 2;

/** Which agents of a live match have crashed, and why. Seats of one agent that failed alike share a line. */
export function Crashes({ viewer: { connection, recording, playhead } }: { viewer: Viewer }) {
  const [dismissed, setDismissed] = useState<Seat[]>([]);
  const groups = new Map<string, { seats: Seat[]; cause: string }>();
  for (const { seat, error, log } of playhead.ongoing ? (connection?.status.crashes ?? []) : []) {
    // A program's last words are usually its exception. The final scores have the rest.
    const cause = `${error}\n${log.trimEnd().split("\n").slice(-3).join("\n")}`;
    const key = `${recording.header.seats[seat].name} ${cause}`;
    if (!dismissed.includes(seat))
      groups.set(key, { seats: [...(groups.get(key)?.seats ?? []), seat], cause });
  }
  return (
    <>
      {[...groups].slice(0, MOST_SHOWN).map(([key, { seats, cause }]) => (
        <div key={key} class="problem crash" role="alert">
          <div>
            <SeatName recording={recording} seat={seats[0]} />
            {seats.length > 1 && ` and ${counted(seats.length - 1, "more seat")}`}
            {" crashed. The match goes on."}
          </div>
          <pre>{cause}</pre>
          <button type="button" onClick={() => setDismissed([...dismissed, ...seats])}>
            Dismiss
          </button>
        </div>
      ))}
    </>
  );
}
