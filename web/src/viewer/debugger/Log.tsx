import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../../maths";
import { isExported } from "../../stream/load";
import type { Recording } from "../../stream/recording";
import type { JournalEntry } from "../../stream/types";
import { clock, counted } from "../../text";
import { takeKey } from "../keys";
import { nameOf } from "../moment";
import { SeatChip } from "../panels/parts";
import type { Viewer } from "../viewer";
import { countBefore, type Filter, lineOf, Search } from "./entries";

/** In pixels. Only the rows in sight exist, so all are as high as this. */
const ROW = 21;
const KINDS = {
  print: "Prints",
  fault: "All faults",
  refused: "Refusals",
  timeout: "Timeouts",
  crash: "Crashes",
};

function Lines({ viewer, lines }: { viewer: Viewer; lines: readonly JournalEntry[] }) {
  const { recording, turn, picked } = viewer;
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [from, to] = [countBefore(recording, lines, turn), countBefore(recording, lines, turn + 1)];
  const place = picked ? lines.slice(from, to).indexOf(picked) : -1;
  const cursor = place < 0 ? to - 1 : from + place;

  // A list that moved under the mouse could be neither read nor clicked.
  useLayoutEffect(() => {
    const element = list.current;
    if (!element || (!viewer.playhead.paused && element.matches(":hover"))) return;
    const { scrollTop, clientHeight } = element;
    const room = Math.min(2 * ROW, clientHeight / 4);
    element.scrollTop = clamp(scrollTop, (cursor + 1) * ROW + room - clientHeight, cursor * ROW - room);
    setTop(element.scrollTop);
  }, [cursor, lines]);

  const go = (index: number) => viewer.showEntry(lines[clamp(index, 0, lines.length - 1)]);
  const page = () => Math.floor((list.current?.clientHeight ?? 0) / ROW) - 1;
  const onKeyDown = (event: KeyboardEvent) =>
    takeKey(event, {
      ArrowUp: () => go(place < 0 ? cursor : cursor - 1),
      ArrowDown: () => go(place < 0 ? from : cursor + 1),
      PageUp: () => go(cursor - page()),
      PageDown: () => go(cursor + page()),
      Home: () => go(0),
      End: () => go(lines.length),
      Enter: () => go(cursor),
    });

  const rows = Math.ceil(screen.height / ROW);
  const first = clamp(Math.floor(top / ROW) - 5, 0, Math.max(0, lines.length - rows));
  return (
    <div
      ref={list}
      class="lines"
      role="listbox"
      aria-label="Lines"
      aria-activedescendant={place < 0 ? undefined : `${id}-${cursor}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${lines.length * ROW}px`, paddingTop: `${first * ROW}px`, "--row": `${ROW}px` }}>
        {lines.slice(first, first + rows).map((entry, offset) => {
          const index = first + offset;
          return (
            // biome-ignore lint/a11y: the list holds the focus, and takes the keys
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              class={`entry-${entry.kind} ${index < from ? "past" : index < to ? "present" : "future"}`}
              aria-selected={entry === picked && place >= 0}
              title={lineOf(entry)}
              onClick={() => go(index)}
            >
              <time>{clock(entry.tick / recording.ticksPerSecond, 1)}</time>
              <SeatChip recording={recording} seat={entry.seat} />
              {entry.kind !== "print" && <b>{entry.kind}</b>}
              <span>{lineOf(entry)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Withheld({ recording: { header } }: { recording: Recording }) {
  const held = header.logs ?? [];
  if (held.length === header.seats.length) return null;
  if (held.length > 0)
    return <p class="help">{`Only the logs of these seats are here: ${held.join(", ")}.`}</p>;
  return (
    <p class="help">
      The agents' logs were left out.
      {isExported && (
        <>
          {" To get them, save the page again with “Include the agents' logs”, or export it with "}
          <code>--logs</code>.
        </>
      )}
    </p>
  );
}

/** What the seats printed, and their faults. */
export function Log({ viewer }: { viewer: Viewer }) {
  const { recording } = viewer;
  const { entries } = recording.journal;
  const [filter, setFilter] = useState<Filter>({ words: "" });
  const lines = useMemo(() => new Search(entries, filter), [filter]).results;
  const narrow = (change: Partial<Filter>) => setFilter({ ...filter, ...change });
  const goToMatch = ({ key, shiftKey }: KeyboardEvent) => {
    if (key !== "Enter" || lines.length === 0) return;
    const place =
      viewer.picked && recording.turnOf(viewer.picked) === viewer.turn ? lines.indexOf(viewer.picked) : -1;
    const next =
      place < 0 ? countBefore(recording, lines, viewer.turn) - Number(shiftKey) : place + (shiftKey ? -1 : 1);
    viewer.showEntry(lines[(next + lines.length) % lines.length]);
  };
  return (
    <section class="log" aria-label="Log">
      <header class="row">
        <input
          type="search"
          class="grow"
          aria-label="Search the log"
          placeholder="Search the log  ( / )"
          spellcheck={false}
          value={filter.words}
          onInput={(e) => narrow({ words: e.currentTarget.value })}
          onKeyDown={goToMatch}
        />
        <select
          aria-label="Seat"
          onChange={({ currentTarget: { value } }) => narrow({ seat: value ? Number(value) : undefined })}
        >
          <option value="">All seats</option>
          {recording.header.seats.map((_, seat) => (
            <option key={seat} value={seat}>{`${seat} ${nameOf(recording, seat)}`}</option>
          ))}
        </select>
        <select
          aria-label="Kind"
          onChange={(e) => narrow({ kind: (e.currentTarget.value || undefined) as Filter["kind"] })}
        >
          <option value="">All kinds</option>
          {Object.entries(KINDS).map(([kind, title]) => (
            <option key={kind} value={kind}>
              {title}
            </option>
          ))}
        </select>
      </header>
      {lines.length > 0 ? (
        <Lines viewer={viewer} lines={lines} />
      ) : (
        <p class="help grow">
          {entries.length > 0 ? "No line matches." : "No prints or faults are recorded."}
        </p>
      )}
      <Withheld recording={recording} />
      <footer>
        {`${lines.length < entries.length ? `${lines.length.toLocaleString("en")} of ` : ""}${counted(entries.length, "line")}`}
      </footer>
    </section>
  );
}
