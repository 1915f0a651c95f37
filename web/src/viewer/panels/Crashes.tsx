import { useState } from "preact/hooks";
import type { Seat } from "../../stream/types";
import { counted } from "../../text";
import type { Viewer } from "../viewer";
import { SeatName, Traceback } from "./parts";

const MOST_SHOWN = 2;

/** Which agents of a live match have crashed, and why. Seats of one agent that failed alike share a line. */
export function Crashes({ viewer }: { viewer: Viewer }) {
  const { connection, recording, playhead, person } = viewer;
  const [dismissed, setDismissed] = useState<Seat[]>([]);
  const groups = new Map<string, { seats: Seat[]; cause: string }>();
  for (const { seat, error, log } of playhead.ongoing ? (connection?.status.crashes ?? []) : []) {
    const cause = `${error}\n${log.trimEnd()}`;
    const key = `${recording.header.seats[seat].name} ${cause}`;
    if (!dismissed.includes(seat))
      groups.set(key, { seats: [...(groups.get(key)?.seats ?? []), seat], cause });
  }
  const dismiss = (seats: Seat[]) => setDismissed([...dismissed, ...seats]);
  const inspect = (seats: Seat[]) => {
    const crash = recording.journal.faults.find(({ kind, seat }) => kind === "crash" && seat === seats[0]);
    if (!crash) return;
    dismiss(seats);
    viewer.showEntry(crash);
  };
  return (
    <>
      {[...groups].slice(0, MOST_SHOWN).map(([key, { seats, cause }]) => (
        <div key={key} class="problem crash" role="alert">
          <div>
            <SeatName recording={recording} seat={seats[0]} />
            {seats.length > 1 && ` and ${counted(seats.length - 1, "more seat")}`}
            {" crashed. The match goes on."}
          </div>
          <Traceback text={cause} />
          <div class="row">
            {!person && (
              <button type="button" onClick={() => inspect(seats)}>
                Go to the crash
              </button>
            )}
            <button type="button" onClick={() => dismiss(seats)}>
              Dismiss
            </button>
          </div>
        </div>
      ))}
    </>
  );
}
