import { clock, dateOf, titled } from "../text";
import { Problem } from "../ui/Notice";
import { Gold, SureButton } from "./parts";
import type { Desk, Save } from "./types";

export const summaryOf = ({ difficulty, game_seconds }: Save) =>
  `${titled(difficulty)} at ${clock(game_seconds)}`;

function Entry({ save, look, busy, ask, fight }: Desk & { save: Save }) {
  const { name, automatic, saved_at, item, gold, paid } = save;
  return (
    <section class="entry" aria-label={name}>
      <div class="grow">
        <b>{summaryOf(save)}</b> <Gold amount={gold} />
        <small>{`${automatic ? "Autosave" : "Saved"} ${dateOf(saved_at)} · ${item} ${look.noun}`}</small>
        {paid > gold && <small>{`Paid up to ${paid} already; pays again above that`}</small>}
      </div>
      <button type="button" class="primary" disabled={busy} onClick={() => fight({ do: "load", name })}>
        Load
      </button>
      <SureButton label="Delete" question="Delete this save?" onSure={() => ask({ do: "delete", name })}>
        {`${summaryOf(save)}. You keep the gold that it has earned.`}
      </SureButton>
    </section>
  );
}

export function Saves(desk: Desk) {
  const { saves } = desk.player;
  return (
    <div class="entries">
      {saves.length === 0 && <p>Nothing is saved yet. In a battle, K saves, and so does leaving it.</p>}
      {saves.map((save) =>
        "error" in save ? (
          <Problem
            key={save.name}
            message={`This save cannot be read, and is left as it is.\n${save.error}`}
          />
        ) : (
          <Entry key={save.name} save={save} {...desk} />
        ),
      )}
    </div>
  );
}
