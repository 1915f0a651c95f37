// Small pieces that several panels share.
import type { Control, Fact } from "../../games/game";
import { cssColour } from "../../scene/overlay";
import type { Recording } from "../../stream/recording";
import type { Seat } from "../../stream/types";
import { seatColour, teamColour } from "../colours";
import { nameOf } from "../moment";

export const teamStyle = (name: string, index: number) => ({ "--team": cssColour(teamColour(name, index)) });

export function SeatName({ recording, seat }: { recording: Recording; seat: Seat }) {
  const name = nameOf(recording, seat);
  return (
    <span class="seat-name" style={{ "--team": cssColour(seatColour(recording.header, seat)) }} title={name}>
      <span class="chip">{seat}</span>
      <span class="name">{name}</span>
    </span>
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
