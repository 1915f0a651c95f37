// The game's own menu, at #/games/tanks. `?page=` names one of its pages.

import {
  address,
  BackLink,
  counted,
  Failure,
  messageOf,
  Problem,
  post,
  type SceneData,
  type ScreenProps,
  titled,
  useHosted,
  useLoaded,
  useTitle,
  Waiting,
} from "holmgang";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Options } from "./Options";
import { Players } from "./Players";
import { Gold } from "./parts";
import {
  askMenu,
  type CareerMenu,
  type MenuRequest,
  type PageProps,
  pageAt,
  type Save,
  startBattle,
} from "./requests";
import { Saves, summaryOf } from "./Saves";
import { Shop } from "./Shop";
import { Showroom } from "./showroom";
import "./career.css";

export const TITLE = "Tanks' Assault";
const BACKDROP = { generator: "field", seed: 3, settings: { size: 120, density: 0.7 }, objects: true };
const HEADINGS = new Map([
  ["load", "Load"],
  ["shop", "Tanks"],
  ["options", "Options"],
  ["players", "Players"],
]);

function Backdrop({ items }: { items: string[] }) {
  const { host, guest } = useHosted((element) => new Showroom(element));
  // The menu works as well without its picture.
  const { value } = useLoaded(() => post<{ scene: SceneData }>("studio", BACKDROP), []);
  useEffect(() => void (value && guest?.show(value.scene)), [guest, value]);
  useEffect(() => guest?.park(items), [guest, items.join()]);
  return <div ref={host} class="stage" />;
}

function Choices({ player, busy, fight }: PageProps) {
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), []);
  const step = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const choices = [...(list.current?.querySelectorAll<HTMLElement>("a, button") ?? [])];
    if (by) choices.at((choices.indexOf(event.target as HTMLElement) + by) % choices.length)?.focus();
  };
  const follow = ({ target }: MouseEvent) => (target as Element).closest<HTMLElement>("a, button")?.focus();

  const saves = player.saves.filter((save): save is Save => !("error" in save));
  const unreadable = player.saves.length - saves.length;
  const affordable = player.shop.findLast(({ owned, price }) => !owned && price <= player.gold);
  return (
    <nav ref={list} class="choices" aria-busy={busy} onKeyDown={step} onMouseMove={follow}>
      <button type="button" onClick={() => busy || fight({ do: "continue" })}>
        Continue <small>{saves[0] ? summaryOf(saves[0]) : "Nothing saved: a new game"}</small>
      </button>
      <button type="button" onClick={() => busy || fight({ do: "new" })}>
        New game <small>{`${titled(player.item)} tank against ${player.difficulty}`}</small>
      </button>
      <a href={pageAt("load")}>
        Load{" "}
        <small class={unreadable ? "news" : undefined}>
          {`${counted(saves.length, "save")}${unreadable ? `; ${unreadable} cannot be read` : ""}`}
        </small>
      </a>
      <a href={pageAt("shop")}>
        Tanks{" "}
        <small class={affordable && "news"}>
          {affordable ? `You can afford the ${affordable.name}` : "The shop"}
        </small>
      </a>
      <a href={address("training", "", { tank: player.item })}>
        Training <small>Drive on endless terrain</small>
      </a>
      <a href={pageAt("options")}>
        Options <small>Enemy difficulty</small>
      </a>
      <a href={address()}>
        Exit <small>To the other games</small>
      </a>
    </nav>
  );
}

function Pages({ first, query }: { first: CareerMenu; query: URLSearchParams }) {
  const [menu, setMenu] = useState(first);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const { player } = menu;

  /** Another tab or server may have deleted the player. */
  const refresh = async () => setMenu(await askMenu({ player: player?.id }).catch(() => askMenu({})));
  const attempt = async (work: () => Promise<void>) => {
    setBusy(true);
    setProblem(undefined);
    try {
      await work();
    } catch (error) {
      setProblem(messageOf(error));
      await refresh().catch(() => {});
    }
    setBusy(false);
  };
  const enter = (request: MenuRequest) =>
    attempt(async () => {
      setMenu(await askMenu(request));
      location.hash = pageAt();
    });
  const rename = async (id: string, name: string) => {
    await askMenu({ player: id, do: "rename", name });
    await refresh();
  };
  const remove = (id: string) =>
    attempt(async () => {
      const rest = await askMenu({ player: id, do: "remove" });
      if (id === player?.id) setMenu(rest);
      else await refresh();
    });
  const props: PageProps | null = player && {
    player,
    busy,
    ask: (request) => attempt(async () => setMenu(await askMenu({ player: player.id, ...request }))),
    fight: (request) =>
      attempt(async () => {
        location.hash = await startBattle(player.id, request);
      }),
  };

  const asked = query.get("page") ?? "";
  const page = !player ? "naming" : HEADINGS.has(asked) ? asked : "main";
  useEffect(() => {
    setProblem(undefined);
    const back = ({ key }: KeyboardEvent) => {
      if (key === "Escape" && !document.querySelector("dialog")) location.hash = pageAt();
    };
    addEventListener("keydown", back);
    return () => removeEventListener("keydown", back);
  }, [page]);

  const parked = page === "shop" ? player?.shop.map(({ name }) => name) : undefined;
  return (
    <main class="career" data-page={page}>
      <Backdrop items={parked ?? [player?.item ?? ""]} />
      <div class="front">
        {HEADINGS.has(page) ? (
          <header class="row">
            <BackLink href={pageAt()} label="Back" />
            <h2>{HEADINGS.get(page)}</h2>
          </header>
        ) : (
          <h1>{TITLE}</h1>
        )}
        <Problem message={problem} />
        {(page === "naming" || page === "players") && (
          <Players menu={menu} busy={busy} enter={enter} rename={rename} remove={remove} />
        )}
        {props && page === "main" && <Choices {...props} />}
        {props && page === "load" && <Saves {...props} />}
        {props && page === "shop" && <Shop {...props} />}
        {props && page === "options" && <Options {...props} />}
      </div>
      {player && (
        <a class="panel purse" href={pageAt("players")} title="Change, rename or delete the player">
          <bdi class="name">{player.name}</bdi>
          {menu.players.some((one) => "error" in one) && <small class="news">A profile cannot be read</small>}
          <Gold amount={player.gold} />
        </a>
      )}
    </main>
  );
}

export function Career({ query }: ScreenProps) {
  const { value, error } = useLoaded(() => askMenu({}), []);
  useTitle(TITLE);
  if (error) return <Failure title="The menu cannot be opened" message={error} />;
  return value ? <Pages first={value} query={query} /> : <Waiting text="Loading…" />;
}
