// Small pieces that several panels share.
import type { Control, Fact } from "../../games/game";
import { cssColour } from "../../scene/overlay";
import type { Recording } from "../../stream/recording";
import type { Seat } from "../../stream/types";
import { seatColour, teamColour } from "../colours";
import { nameOf } from "../moment";

export const teamStyle = (name: string, index: number) => ({ "--team": cssColour(teamColour(name, index)) });

interface SeatProps {
  recording: Recording;
  seat: Seat;
}

export function SeatChip({ recording, seat }: SeatProps) {
  return (
    <span class="chip" style={{ "--team": cssColour(seatColour(recording.header, seat)) }}>
      {seat}
    </span>
  );
}

export function SeatName({ recording, seat }: SeatProps) {
  const name = nameOf(recording, seat);
  return (
    <span class="seat-name" title={name}>
      <SeatChip recording={recording} seat={seat} />
      <span class="name">{name}</span>
    </span>
  );
}

/** It starts at its end, where the cause is. */
export function Traceback({ text }: { text: string }) {
  return (
    <div class="traceback">
      <pre>{text}</pre>
    </div>
  );
}

export function Facts({ facts, layout = "facts" }: { facts: Fact[]; layout?: string }) {
  return (
    <dl class={layout}>
      {facts.map(([label, text]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd title={text}>{text || "–"}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Controls({ controls }: { controls: Control[] }) {
  return (
    <dl class="facts controls" aria-label="Controls">
      {controls.map(([keys, effect]) => (
        <div key={keys}>
          <dt>
            {keys.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  );
}
