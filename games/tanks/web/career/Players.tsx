import { Dialog, messageOf, Problem } from "holmgang";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Gold, SureButton } from "./parts";
import type { CareerMenu, ListedPlayer, MenuRequest } from "./requests";

const NAME_FIELD = { type: "text", dir: "auto", required: true, maxLength: 64, autocomplete: "off" } as const;

interface Props {
  menu: CareerMenu;
  busy: boolean;
  enter(request: MenuRequest): void;
  remove(id: string): void;
  /** Rejects if the name is refused. */
  rename(id: string, name: string): Promise<void>;
}

function Renaming({ one, rename, onClose }: Pick<Props, "rename"> & { one: ListedPlayer; onClose(): void }) {
  const [name, setName] = useState(one.name);
  const [problem, setProblem] = useState<string>();
  const submit = (event: Event) => {
    event.preventDefault();
    rename(one.id, name).then(onClose, (error) => setProblem(messageOf(error)));
  };
  return (
    <Dialog title="Rename this player" onClose={onClose}>
      <form class="stack naming" onSubmit={submit}>
        <input
          {...NAME_FIELD}
          aria-label="New name"
          value={name}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Problem message={problem} />
        <div class="row">
          <button type="submit">Rename</button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Entry({ one, menu, busy, enter, remove, rename }: Props & { one: ListedPlayer }) {
  const [renaming, setRenaming] = useState(false);
  return (
    <section class="row player" aria-label={one.name}>
      <button
        type="button"
        class="entry grow"
        aria-pressed={one.id === menu.player?.id}
        onClick={() => enter({ player: one.id, do: "enter" })}
      >
        <bdi class="grow name">{one.name}</bdi>
        <Gold amount={one.gold} />
      </button>
      <button type="button" disabled={busy} onClick={() => setRenaming(true)}>
        Rename
      </button>
      <SureButton label="Delete" question="Delete this player?" disabled={busy} onSure={() => remove(one.id)}>
        <bdi class="name">{one.name}</bdi> loses <Gold amount={one.gold} /> and all tanks and saves for good,
        and any battle under way ends. Replays are kept.
      </SureButton>
      {renaming && <Renaming one={one} rename={rename} onClose={() => setRenaming(false)} />}
    </section>
  );
}

/** Asks for a name, and lists those who have played before. */
export function Players(props: Props) {
  const { menu, busy, enter } = props;
  const { players } = menu;
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!busy) enter({ new_player: field.current?.value ?? "" });
  };
  return (
    <>
      <form class="stack naming" onSubmit={submit}>
        <label for="player-name">{players.length > 0 ? "New player’s name" : "What is your name?"}</label>
        <div class="row">
          <input {...NAME_FIELD} ref={field} id="player-name" class="grow" />
          <button type="submit" class="primary large">
            Begin
          </button>
        </div>
        <p class="help">Your gold and saves are kept under it, on this computer.</p>
      </form>
      <div class="entries">
        {players.map((one) =>
          "error" in one ? (
            <Problem
              key={one.id}
              message={`This profile cannot be read, and is left as it is.\n${one.error}`}
            />
          ) : (
            <Entry key={one.id} one={one} {...props} />
          ),
        )}
      </div>
    </>
  );
}
