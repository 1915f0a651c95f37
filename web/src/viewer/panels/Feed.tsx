import type { Moment } from "../../games/game";
import { clock } from "../../text";
import type { Viewer } from "../viewer";
import { SeatName } from "./parts";

const LINES = 5;
const SECONDS = 45;
/** A click goes to this many seconds before the event, to show how it came about. */
const RUN_UP = 3;

export function Feed({ viewer, moment }: { viewer: Viewer; moment: Moment }) {
  const { game, person } = viewer;
  const { recording, time, hiding, followed } = moment;
  const { ticksPerSecond } = recording;
  const lines = recording
    .eventsBefore(time, SECONDS)
    .flatMap((event) => {
      if (hiding && !game.knowledge?.witnessed(event, followed, recording)) return [];
      const note = game.note?.(event, recording, hiding || recording.header.seat !== null);
      return note ? [{ ...note, index: event.index, tick: event.tick }] : [];
    })
    .slice(-LINES)
    .reverse();
  return (
    <section class="feed" aria-label="Events">
      {lines.map(({ index, tick, seat, words }) => (
        <button
          type="button"
          key={index}
          disabled={!!person}
          title={person ? undefined : "Watch this again"}
          onClick={() => {
            viewer.follow(seat ?? followed);
            viewer.seek(tick - RUN_UP * ticksPerSecond);
          }}
        >
          <small>{clock(tick / ticksPerSecond)}</small>
          {words.map((word) =>
            typeof word === "number" ? <SeatName recording={recording} seat={word} /> : <span>{word}</span>,
          )}
        </button>
      ))}
    </section>
  );
}
