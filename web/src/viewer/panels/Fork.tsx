// Playing on from a moment of a replay, and where such a fork came from.
import { useState } from "preact/hooks";
import { api } from "../../api";
import { address } from "../../routes";
import { isExported } from "../../stream/load";
import type { Recording } from "../../stream/recording";
import type { BySeat } from "../../stream/types";
import { clock, messageOf } from "../../text";
import { AgentOptions } from "../../ui/AgentOptions";
import { Dialog } from "../../ui/Dialog";
import { useLoaded } from "../../ui/hooks";
import { Problem } from "../../ui/Problem";
import { nameOf } from "../moment";
import type { Viewer } from "../viewer";
import { SeatChip } from "./parts";

// What a seat's list may hold besides an agent's name.
const AS_BEFORE = "";
const PERSON = ":person";

interface Props {
  viewer: Viewer;
  replay: string;
  /** To go on with a match that was ended early, with everyone where they were. */
  fromEnd: boolean;
  onClose(): void;
}

/** The fork starts with the turn on show, so that its orders are the first to be given anew. */
export function ForkDialog({ viewer, replay, fromEnd, onClose }: Props) {
  const { recording, game, display } = viewer;
  const { layout, seats, people } = recording.header;
  const tick = fromEnd ? recording.last : Math.max(recording.first, viewer.turn * layout.ticks_per_turn);
  const catalogue = useLoaded(api.catalogue, []);
  const agents = catalogue.value?.games.find(({ name }) => name === recording.header.game)?.agents ?? [];
  // Who follows their own program most likely wants to see it try again.
  const takesSeat = !fromEnd && game.play && !seats[display.followed].is_program;
  const [choices, setChoices] = useState<BySeat<string>>(takesSeat ? { [display.followed]: PERSON } : {});
  const offersPrograms = !catalogue.value || agents.some(({ own }) => own);
  const needsChoice = (seat: number) => seats[seat].is_program && !offersPrograms;
  const isComplete = seats.every((_, seat) => choices[seat] || !needsChoice(seat));
  const firstPerson = Math.min(
    ...[...seats.keys()].filter((seat) => (choices[seat] ? choices[seat] === PERSON : people.includes(seat))),
  );
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});

  const start = async () => {
    setState({ busy: true });
    const changed = Object.entries(choices).flatMap(([seat, choice]) =>
      choice ? [{ seat: Number(seat), agent: choice === PERSON ? null : choice, settings: {} }] : [],
    );
    try {
      const fork = await api.startFork({ replay, tick, seats: changed });
      location.hash = address("match", fork.id, { seat: fork.people.at(0) });
    } catch (error) {
      setState({ error: messageOf(error) });
    }
  };
  return (
    <Dialog title={`Play from ${clock(tick / recording.ticksPerSecond, 1)}`} onClose={onClose}>
      <p>A new match goes on from here, and this replay stays as it is. Choose who takes each seat.</p>
      <div class="fork-seats">
        {layout.teams.map((name, team) => (
          <section key={name} class="stack">
            <h3>{name}</h3>
            {seats.map(
              (_, seat) =>
                layout.team_of_seat[seat] === team && (
                  <div key={seat} class="row">
                    <SeatChip recording={recording} seat={seat} />
                    <select
                      class="grow"
                      aria-label={`Seat ${seat}`}
                      value={choices[seat] ?? AS_BEFORE}
                      onChange={(e) => setChoices({ ...choices, [seat]: e.currentTarget.value })}
                    >
                      <option value={AS_BEFORE} disabled={needsChoice(seat)}>
                        {needsChoice(seat)
                          ? `Choose, in place of ${nameOf(recording, seat)}`
                          : `${nameOf(recording, seat)}, as before`}
                      </option>
                      {game.play && (
                        <option value={PERSON}>{seat > firstPerson ? "Another person" : "You"}</option>
                      )}
                      <AgentOptions agents={agents} />
                    </select>
                  </div>
                ),
            )}
          </section>
        ))}
      </div>
      <p class="help">To offer an agent of your own here, start holmgang with --agent FILE.</p>
      <Problem message={state.error ?? catalogue.error} />
      <div class="row">
        <button type="button" class="primary" disabled={state.busy || !isComplete} onClick={start}>
          {state.busy ? "Starting…" : "Start"}
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}

/** Nothing, unless the match is a fork. */
export function Origin({ recording: { header, ticksPerSecond } }: { recording: Recording }) {
  if (!header.origin) return null;
  const { replay, match, tick, seats } = header.origin;
  const name = match === null ? replay : `match ${match} of ${replay}`;
  const t = tick / ticksPerSecond;
  const href = address("replay", match === null ? replay : `${replay}/${match}`, { t, follow: seats.at(0) });
  return (
    <p class="panel origin">
      {"Forked from "}
      {isExported ? name : <a href={href}>{name}</a>}
      {` at ${clock(t, 1)}`}
      {seats.length > 0 && `, with new players in ${seats.length > 1 ? "seats" : "seat"} ${seats.join(", ")}`}
    </p>
  );
}
