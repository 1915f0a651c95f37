import type { Moment } from "../../games/game";
import { rounded, spaced } from "../../text";
import type { Viewer } from "../viewer";
import { Facts, SeatName } from "./parts";

interface Props {
  viewer: Viewer;
  moment: Moment;
}

/** Every seat. A click follows it. */
export function Roster({ viewer, moment: { recording, actors, followed, hiding, time } }: Props) {
  const { states } = recording.at(time);
  return (
    <section class="panel roster" aria-label="Players">
      {recording.header.seats.map((_, seat) => {
        const actor = hiding && seat !== followed ? undefined : actors.get(seat);
        return (
          <button
            type="button"
            key={seat}
            class={!actors.has(seat) || actor?.absent ? "absent" : undefined}
            aria-pressed={seat === followed}
            onClick={() => viewer.follow(seat)}
          >
            <SeatName recording={recording} seat={seat} />
            {states?.[seat] === "crashed" ? (
              <small class="crashed">crashed</small>
            ) : (
              <small>{actor?.detail}</small>
            )}
            <b title="Score">{typeof actor?.score === "number" && !hiding ? rounded(actor.score) : ""}</b>
          </button>
        );
      })}
    </section>
  );
}

/** What the followed seat knows and does. */
export function FollowedPlayer({ viewer, moment }: Props) {
  const { game, display } = viewer;
  const { recording, followed, time, senses, hiding } = moment;
  const state = recording.at(time).states?.[followed] ?? "";
  const orders = recording.given("orders", followed, time).map((action) => spaced(action.do));
  const toggle = (key: "senses" | "hiding", on: boolean) =>
    viewer.change(() => Object.assign(display, { senses: true, [key]: on }));
  return (
    <section class="panel switches" aria-label="The followed player">
      <label>
        <input type="checkbox" checked={senses} onChange={(e) => toggle("senses", e.currentTarget.checked)} />
        Show what it knows
        <kbd>V</kbd>
      </label>
      {game.knowledge && (
        <label>
          <input
            type="checkbox"
            checked={hiding}
            onChange={(e) => toggle("hiding", e.currentTarget.checked)}
          />
          Hide all the rest
          <kbd>H</kbd>
        </label>
      )}
      {senses && (
        <Facts
          facts={[
            ["State", spaced(state)],
            ["This turn", orders.join(", ")],
            ...(game.facts?.(moment) ?? []),
          ]}
        />
      )}
    </section>
  );
}
