import { clock, dateOf, Problem, titled } from "holmgang";
import { Gold, SureButton } from "./parts";
import type { PageProps, Save } from "./requests";

export const summaryOf = ({ difficulty, game_seconds }: Save) =>
  `${titled(difficulty)} at ${clock(game_seconds)}`;

function Entry({ save, busy, ask, fight }: PageProps & { save: Save }) {
  const { name, automatic, saved_at, item, gold, paid } = save;
  return (
    <section class="entry" aria-label={name}>
      <div class="grow">
        <b>{summaryOf(save)}</b> <Gold amount={gold} />
        <small>{`${automatic ? "Autosave" : "Saved"} ${dateOf(saved_at)} · ${item} tank`}</small>
        {paid > gold && (
          <small>{`You have had ${paid} gold from this battle, so kills pay only beyond that`}</small>
        )}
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

export function Saves(props: PageProps) {
  const { saves } = props.player;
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
          <Entry key={save.name} save={save} {...props} />
        ),
      )}
    </div>
  );
}
