import { useMemo } from "preact/hooks";
import { inLeague } from "../../api";
import { range } from "../../maths";
import { address } from "../../routes";
import { cssColour } from "../../scene/overlay";
import type { EntryKind } from "../../stream/journal";
import type { Recording } from "../../stream/recording";
import { clock, counted } from "../../text";
import { CopyButton } from "../../ui/CopyButton";
import { IconButton } from "../../ui/Icon";
import { seatColour, teamColour } from "../colours";
import { teamScores } from "../moment";
import { SPEEDS } from "../playhead";
import type { Viewer } from "../viewer";

const SAMPLES = 240;

/** The teams' scores over time, above a mark for each notable event. */
function Chart({ viewer: { game, recording } }: { viewer: Viewer }) {
  const { header, first, last } = recording;
  const samples = range(SAMPLES + 1).map(
    (step) => teamScores(game, recording, recording.near(first + (step * (last - first)) / SAMPLES)) ?? [],
  );
  const [low, high] = [Math.min(...samples.flat()), Math.max(...samples.flat())];
  const height = (score: number) => (34 - (32 * (score - low)) / (high - low || 1)).toFixed(1);
  const marks = recording.events.flatMap((event) => {
    const note = game.note?.(event, recording, false);
    return note?.marked ? [{ ...event, colour: cssColour(seatColour(header, note.seat ?? 0)) }] : [];
  });
  return (
    <>
      <svg viewBox={`0 0 ${SAMPLES} 48`} preserveAspectRatio="none" role="img" aria-label="Score over time">
        {samples[0].map((_, team) => (
          <path
            key={header.layout.teams[team]}
            stroke={cssColour(teamColour(header.layout.teams[team], team))}
            d={samples
              .map((scores, step) => `${step ? `H${step}V` : "M0 "}${height(scores[team] ?? 0)}`)
              .join("")}
          />
        ))}
        {header.origin && header.origin.tick > first && (
          <path class="fork-mark" d={`M${(SAMPLES * (header.origin.tick - first)) / (last - first)} 0v48`} />
        )}
        {marks.map(({ index, tick, colour }) => (
          <path
            key={index}
            class="mark"
            stroke={colour}
            d={`M${(SAMPLES * (tick - first)) / (last - first || 1)} 39v8`}
          />
        ))}
      </svg>
      <small>
        {[high > low && "Score over time", game.marks && counted(marks.length, game.marks)]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </>
  );
}

/** A mark for the faults of each kind in each stretch of the track. The gravest are drawn last. */
function FaultMarks({ recording: { journal, first, last } }: { recording: Recording }) {
  if (journal.faults.length === 0) return null;
  const marks = (kind: EntryKind) => {
    const ticks = journal.faults.filter((fault) => fault.kind === kind).map(({ tick }) => tick);
    const places = new Set(
      ticks.map((tick) => Math.round((2 * SAMPLES * (tick - first)) / (last - first || 1))),
    );
    return [...places].map((place) => `M${place} 0v1`).join("");
  };
  return (
    <svg
      class="fault-marks"
      viewBox={`0 0 ${2 * SAMPLES} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Faults"
    >
      {(["refused", "timeout", "crash"] as const).map((kind) => (
        <path key={kind} class={`entry-${kind}`} d={marks(kind)} />
      ))}
    </svg>
  );
}

function LinkButton({ viewer, replay }: { viewer: Viewer; replay?: string }) {
  const link = () => {
    history.replaceState(null, "", address(replay ? "replay" : "", replay, viewer.bookmark));
    return location.href;
  };
  return (
    <CopyButton
      icon="link"
      label="Copy a link to this moment"
      text={link}
      copied="Link copied"
      refused="The link is in the address bar"
    />
  );
}

export function Timeline({ viewer, replay, onFork }: { viewer: Viewer; replay?: string; onFork(): void }) {
  const { playhead, recording } = viewer;
  const { first, last, ticksPerSecond } = recording;
  const set = (change: { paused?: boolean; speed?: number }) =>
    viewer.change(() => Object.assign(playhead, change));
  // In a live match the chart is redone only when it has grown by about a sample.
  const growth = playhead.ongoing ? Math.floor(SAMPLES * Math.log(last - first + 1)) : -1;
  const chart = useMemo(() => <Chart viewer={viewer} />, [viewer, growth]);
  const faults = recording.journal.faults.length;
  const marks = useMemo(() => <FaultMarks recording={recording} />, [faults, growth]);
  return (
    <section class="panel timeline" aria-label="Timeline">
      <IconButton
        icon="stepBack"
        label="One tick back"
        onClick={() => viewer.change(() => playhead.step(-1))}
      />
      <IconButton
        icon={playhead.paused ? "play" : "pause"}
        label={playhead.paused ? "Play" : "Pause"}
        onClick={() => set({ paused: !playhead.paused })}
      />
      <IconButton icon="stepOn" label="One tick on" onClick={() => viewer.change(() => playhead.step(1))} />
      <select
        aria-label="Speed"
        value={playhead.speed}
        onChange={(e) => set({ speed: Number(e.currentTarget.value) })}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>{`${speed}×`}</option>
        ))}
      </select>
      <div class="track">
        {chart}
        {marks}
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={clock(playhead.time / ticksPerSecond, 1)}
          min={first}
          max={last}
          value={playhead.live ? last : Math.floor(playhead.time)}
          onInput={(event) => viewer.seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="time">
        {`${clock(playhead.time / ticksPerSecond, 1)} / ${clock(last / ticksPerSecond)}`}
        <small>{`tick ${Math.floor(playhead.time)}`}</small>
      </span>
      {playhead.ongoing ? (
        <button
          type="button"
          aria-pressed={playhead.live}
          onClick={() => viewer.change(() => playhead.catchUp())}
        >
          Live
        </button>
      ) : (
        (replay || !viewer.connection) && <LinkButton viewer={viewer} replay={replay} />
      )}
      {replay && !inLeague && <IconButton icon="fork" label="Play from here" onClick={onFork} />}
      <span class="anchor">
        <IconButton
          icon="bug"
          label="Debugger (I)"
          pressed={viewer.debugging}
          onClick={() => viewer.debug(!viewer.debugging)}
        />
        {faults > 0 && <span class="badge">{faults > 99 ? "99+" : faults}</span>}
      </span>
    </section>
  );
}
