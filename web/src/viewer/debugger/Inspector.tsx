import { useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../../maths";
import { isFault } from "../../stream/journal";
import type { JournalEntry } from "../../stream/types";
import { clock, spaced } from "../../text";
import { Facts, SeatName } from "../panels/parts";
import type { Viewer } from "../viewer";
import { lineOf } from "./entries";
import { Observation } from "./Observation";

/** As in `move_to x=3 z=4`. What is no action stays JSON. */
function orderText(order: unknown): string {
  const { do: name, ...fields } = Object(order);
  if (typeof name !== "string") return JSON.stringify(order);
  return [name, ...Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`)].join(" ");
}

const duration = (seconds: number) =>
  seconds < 1 ? `${Number((1000 * seconds).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`;

function Entry({ entry, picked }: { entry: JournalEntry; picked: boolean }) {
  const { kind, text, order, traceback } = entry;
  const detail = kind === "refused" && order !== undefined ? `${orderText(order)}\n${text}` : lineOf(entry);
  return (
    <li class={`entry-${kind}`} aria-current={picked}>
      <b>{kind}</b>
      <span>{traceback ? text : detail}</span>
      {traceback && <pre>{traceback}</pre>}
    </li>
  );
}

/** The followed seat's turn: what it got, and what it made of it. */
export function Inspector({ viewer, replay }: { viewer: Viewer; replay?: string }) {
  const { recording, turn, picked } = viewer;
  const seat = viewer.display.followed;
  const { ticks_per_turn } = recording.header.layout;
  const start = turn * ticks_per_turn;
  const end = start + ticks_per_turn;
  const ticks = range(ticks_per_turn)
    .map((offset) => start + offset + 1)
    .filter((tick) => tick >= recording.first && tick <= recording.last)
    .map((tick) => recording.at(tick));
  const thinking = ticks[0]?.thinking?.[seat];
  const entries = recording.journal.between(seat, start, end < recording.last ? end : Infinity);
  // The orders that stop a crashed seat are the engine's.
  const crashed = entries.some(({ kind }) => kind === "crash");
  const orders = crashed ? [] : ticks.flatMap((tick) => tick.orders?.[seat] ?? []);
  // The log cuts a long line short, so the one that was picked there is shown whole.
  const shown = entries.filter((entry) => isFault(entry) || entry === picked);
  const deeds = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    deeds.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "end" });
  }, [picked]);
  return (
    <section class="inspector" aria-label="Inspector">
      <div class="row">
        <SeatName recording={recording} seat={seat} />
        <Facts
          layout="turn"
          facts={[
            ["Turn", `${turn}, at ${clock(start / recording.ticksPerSecond, 1)}`],
            ["Thinking", typeof thinking === "number" ? duration(thinking) : ""],
            ["State", spaced(ticks[0]?.states?.[seat] ?? "")],
          ]}
        />
      </div>
      <ul ref={deeds} class="deeds" aria-label="Orders and faults">
        {orders.map((order) => (
          <li class="entry-accepted">
            <b>accepted</b>
            <span>{orderText(order)}</span>
          </li>
        ))}
        {shown.map((entry) => (
          <Entry entry={entry} picked={entry === picked} />
        ))}
        {orders.length + shown.length === 0 && <li class="help">No orders in this turn.</li>}
      </ul>
      <Observation viewer={viewer} replay={replay} />
    </section>
  );
}
