import { useState } from "preact/hooks";
import type { Catalogue } from "../api";
import { gameNamed } from "../games";
import { RequestError } from "../request";
import { address } from "../routes";
import { messageOf } from "../text";
import { Problem } from "../ui/Problem";
import { type Recipe, save } from "./work";

const NAME_TAKEN = 409;

interface Props {
  catalogue: Catalogue;
  /** The one on show. */
  map: Recipe;
  /** Whether another is about to replace it. */
  busy: boolean;
  onSaved(file: string): void;
}

export function SaveMap({ catalogue, map, busy, onSaved }: Props) {
  const [name, setName] = useState("");
  const [outcome, setOutcome] = useState<{
    of?: Recipe;
    saved?: string;
    error?: string;
    taken?: boolean;
  }>({});
  const { saved, error, taken } = outcome.of === map ? outcome : ({} as typeof outcome);

  const submit = async (event: Event) => {
    event.preventDefault();
    try {
      const file = (await save(map, name.trim(), !!taken)).name;
      setOutcome({ of: map, saved: file });
      onSaved(file);
    } catch (failure) {
      const clash = failure instanceof RequestError && failure.status === NAME_TAKEN;
      setOutcome({
        of: map,
        taken: clash,
        error: clash ? "A map has that name already." : messageOf(failure),
      });
    }
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div class="row">
        <input
          class="grow"
          type="text"
          aria-label="Map name"
          placeholder="Name this map"
          required
          value={name}
          onInput={(event) => {
            setName(event.currentTarget.value);
            setOutcome({});
          }}
        />
        <button type="submit" disabled={busy}>
          {taken ? "Replace it" : "Save"}
        </button>
      </div>
      <Problem message={error} />
      {saved && (
        <>
          <p role="status">{`Saved as ${saved}. Use it in:`}</p>
          <div class="row wrap">
            {catalogue.games.map(({ name: game }) => (
              <a key={game} class="button primary" href={address("watch", game, { map: saved })}>
                {gameNamed(game).title}
              </a>
            ))}
          </div>
        </>
      )}
    </form>
  );
}
