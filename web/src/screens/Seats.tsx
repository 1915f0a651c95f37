import { useState } from "preact/hooks";
import type { GameEntry } from "../api";
import { gameNamed } from "../games";
import { cssColour } from "../scene/overlay";
import type { Layout } from "../stream/types";
import { titled } from "../text";
import { AgentOptions } from "../ui/AgentOptions";
import { Fields } from "../ui/Fields";
import { IconButton } from "../ui/Icon";
import { teamColour } from "../viewer/colours";
import type { SeatDraft } from "./draft";

const PERSON = "";
const GUEST = { name: "Another person", summary: "Joins by a link, which you get after Start match" };

interface SeatProps {
  entry: GameEntry;
  seat: number;
  team: string;
  draft: SeatDraft;
  /** Whether an earlier seat is the user's. */
  forGuest: boolean;
  onChange(draft: SeatDraft): void;
}

function Seat({ entry, seat, team, draft, forGuest, onChange }: SeatProps) {
  const [tuning, setTuning] = useState(false);
  const agent = entry.agents.find(({ name }) => name === draft.agent);
  const main = gameNamed(entry.name).mainOptions?.(team);
  const inline = entry.seat_options.filter(({ name, choices }) => choices && (main?.includes(name) ?? true));
  const otherOptions = entry.seat_options.filter((option) => !inline.includes(option));
  const parameters = agent?.parameters ?? [];
  return (
    <div class="seat">
      <div class="row">
        <span class="chip">{seat}</span>
        <select
          class="grow"
          aria-label={`Seat ${seat}`}
          title={agent?.summary}
          value={draft.agent ?? PERSON}
          onChange={(e) => onChange({ ...draft, agent: e.currentTarget.value || null, parameters: {} })}
        >
          {gameNamed(entry.name).play && (
            <option value={PERSON}>{forGuest ? "Another person" : "You"}</option>
          )}
          <AgentOptions agents={entry.agents} />
        </select>
        {inline.map(({ name, choices, help, default: usual }) => (
          <select
            key={name}
            aria-label={`${titled(name)} of seat ${seat}`}
            title={help}
            value={String(draft.options[name] ?? agent?.options?.[name] ?? usual)}
            onChange={(e) =>
              onChange({ ...draft, options: { ...draft.options, [name]: e.currentTarget.value } })
            }
          >
            {choices?.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        ))}
        {parameters.length + otherOptions.length > 0 ? (
          <IconButton
            icon="tune"
            label={`Tune seat ${seat}`}
            pressed={tuning}
            onClick={() => setTuning(!tuning)}
          />
        ) : (
          <span class="square" />
        )}
      </div>
      {tuning && (
        <>
          <Fields
            parameters={parameters}
            settings={draft.parameters}
            onChange={(settings) => onChange({ ...draft, parameters: settings })}
          />
          <Fields
            parameters={otherOptions}
            settings={draft.options}
            defaults={agent?.options}
            onChange={(options) => onChange({ ...draft, options })}
          />
        </>
      )}
    </div>
  );
}

interface Props {
  entry: GameEntry;
  layout: Layout;
  seats: SeatDraft[];
  onChange(seats: SeatDraft[]): void;
}

export function Seats({ entry, layout, seats, onChange }: Props) {
  const fill = (team: number, agent: string) =>
    seats.map((draft, seat) =>
      layout.team_of_seat[seat] === team && draft.agent !== null
        ? { ...draft, agent, parameters: {} }
        : draft,
    );
  return (
    <div class="teams">
      {layout.teams.map((name, team) => {
        const members = layout.team_of_seat.flatMap((of, seat) => (of === team ? [seat] : []));
        return (
          <section key={name} class="team" style={{ "--team": cssColour(teamColour(name, team)) }}>
            <div class="row">
              <h3 class="grow">{name}</h3>
              {members.length > 1 && (
                <select
                  aria-label={`All of ${name}`}
                  value=""
                  onChange={(e) => onChange(fill(team, e.currentTarget.value))}
                >
                  <option value="" disabled>
                    Set all…
                  </option>
                  <AgentOptions agents={entry.agents} />
                </select>
              )}
            </div>
            {members.map((seat) => (
              <Seat
                key={seat}
                entry={entry}
                seat={seat}
                team={name}
                draft={seats[seat]}
                forGuest={seats.slice(0, seat).some(({ agent }) => agent === null)}
                onChange={(draft) => onChange(seats.with(seat, draft))}
              />
            ))}
          </section>
        );
      })}
    </div>
  );
}

/** What the agents and options in use are. */
export function SeatNotes({ entry, seats }: Pick<Props, "entry" | "seats">) {
  const used = entry.agents.filter(
    ({ name, summary }) => summary && seats.some(({ agent }) => agent === name),
  );
  const notes = [
    ...(seats.filter(({ agent }) => agent === null).length > 1 ? [GUEST] : []),
    ...used,
    ...entry.seat_options.map(({ name, help }) => ({ name: titled(name), summary: help })),
  ];
  return (
    <dl class="facts help">
      {notes.map(({ name, summary }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{summary}</dd>
        </div>
      ))}
    </dl>
  );
}
