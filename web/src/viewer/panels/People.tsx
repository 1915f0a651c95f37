// Who sits where in a match with people, and whom it waits for.
import { address } from "../../routes";
import type { Seat } from "../../stream/types";
import { CopyButton } from "../../ui/CopyButton";
import type { Viewer } from "../viewer";
import { SeatChip } from "./parts";

const isLocal = () => /^(127\.|localhost$|\[::1\]$)/.test(location.hostname);

function Invitation({ id, seat }: { id: string; seat: Seat }) {
  const link = new URL(address("match", id, { seat }), location.href).href;
  return (
    <div class="row command">
      {/* Over plain HTTP to another machine the page may not copy, so the link is spelt out. */}
      <code class="grow">{link}</code>
      <CopyButton label={`Copy the link to seat ${seat}`} text={link} />
      {/* In a tab it would hide this one, which pauses. */}
      <button type="button" onClick={() => open(link, "_blank", "popup,noreferrer,width=1024,height=640")}>
        New window
      </button>
    </div>
  );
}

/** Nothing, unless several people are playing. */
export function People({ viewer: { connection, recording, playhead } }: { viewer: Viewer }) {
  const { people, seat: own, layout } = recording.header;
  if (!connection || !playhead.ongoing || people.length < 2) return null;
  const { absent, pausing } = connection.status;
  const stateOf = (seat: Seat) =>
    absent.includes(seat) ? "is not here" : pausing.includes(seat) ? "is not ready" : "is ready";
  return (
    <section class="people" aria-label="People">
      {people.map((seat) => (
        <div key={seat} class="row wrap">
          <SeatChip recording={recording} seat={seat} />
          <span class="grow">
            {seat === own ? <b>You</b> : `The person in seat ${seat}`}
            {`, on team ${layout.teams[layout.team_of_seat[seat]]}`}
            {seat !== own && `, ${stateOf(seat)}`}
          </span>
          {absent.includes(seat) && <Invitation id={connection.id} seat={seat} />}
        </div>
      ))}
      <p class="help">
        {absent.length > 0 && "Send them the link to their seat. "}
        {absent.length > 0 &&
          isLocal() &&
          "Another machine can open it only if holmgang was started with --host and this machine's address. "}
        The match runs when everyone is ready.
      </p>
    </section>
  );
}

/** For a person who is ready while another is not. */
export function Awaited({ viewer }: { viewer: Viewer }) {
  const seats = viewer.person?.awaited ?? [];
  if (seats.length === 0 || !viewer.playhead.ongoing || viewer.connection?.lost) return null;
  return (
    <div class="panel stack awaited" role="status">
      <b>{`Waiting for ${seats.length > 1 ? "seats" : "seat"} ${seats.join(", ")}`}</b>
      <People viewer={viewer} />
    </div>
  );
}
