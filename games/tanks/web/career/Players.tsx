import { Problem } from "holmgang";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Gold } from "./parts";
import type { CareerMenu, MenuRequest } from "./requests";

const LONGEST_NAME = 64;

interface Props {
  menu: CareerMenu;
  busy: boolean;
  enter(request: MenuRequest): void;
}

/** Asks for a name, and lists those who have played before. */
export function Players({ menu: { players, player }, busy, enter }: Props) {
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
          <input
            ref={field}
            id="player-name"
            type="text"
            dir="auto"
            class="grow"
            required
            maxLength={LONGEST_NAME}
            autocomplete="off"
          />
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
            <button
              type="button"
              key={one.id}
              class="entry"
              aria-pressed={one.id === player?.id}
              onClick={() => enter({ player: one.id, do: "enter" })}
            >
              <bdi class="grow name">{one.name}</bdi>
              <Gold amount={one.gold} />
            </button>
          ),
        )}
      </div>
    </>
  );
}
