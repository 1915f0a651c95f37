import { useState } from "preact/hooks";
import { api, type Catalogue, type MapRequest, RequestError } from "../api";
import { gameNamed } from "../games";
import { address } from "../routes";
import { messageOf } from "../text";
import { Problem } from "../ui/Notice";

const NAME_TAKEN = 409;

interface Props {
  catalogue: Catalogue;
  /** The one on show. */
  map: MapRequest;
  /** Whether another is about to replace it. */
  busy: boolean;
}

export function SaveMap({ catalogue, map, busy }: Props) {
  const [name, setName] = useState("");
  const [outcome, setOutcome] = useState<{
    of?: MapRequest;
    saved?: string;
    error?: string;
    taken?: boolean;
  }>({});
  const { saved, error, taken } = outcome.of === map ? outcome : ({} as typeof outcome);

  const save = async (event: Event) => {
    event.preventDefault();
    try {
      setOutcome({ of: map, saved: (await api.saveMap(map, name.trim(), !!taken)).name });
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
    <form class="stack" onSubmit={save}>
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
