// A game's own menu, at #/games/NAME. `?page=` names one of its pages.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { gameNamed } from "../games";
import { address } from "../routes";
import { counted, messageOf, titled } from "../text";
import { useHosted, useLoaded, useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Failure, Problem, Waiting } from "../ui/Notice";
import { Options } from "./Options";
import { Players } from "./Players";
import { Gold } from "./parts";
import { Saves, summaryOf } from "./Saves";
import { Shop } from "./Shop";
import { Showroom } from "./showroom";
import type { CareerLook, CareerMenu, Desk, MenuRequest, Save } from "./types";

/** For a game that gives its menu no look. */
const PLAIN: CareerLook = { noun: "item", draw: () => {} };

function Backdrop({ look, items }: { look: CareerLook; items: string[] }) {
  const { host, guest } = useHosted((element) => new Showroom(element, look));
  // The menu works as well without its picture.
  const { value } = useLoaded(async () => look.backdrop && api.generate(look.backdrop), []);
  useEffect(() => value && guest?.show(value.scene), [guest, value]);
  useEffect(() => guest?.park(items), [guest, items.join()]);
  return <div ref={host} class="stage" />;
}

function Choices({ player, look, busy, fight, pageAt }: Desk & { pageAt(page: string): string }) {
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
  const item = `${titled(player.item)} ${look.noun}`;
  const affordable = player.shop.findLast(({ owned, price }) => !owned && price <= player.gold);
  return (
    <nav ref={list} class="choices" aria-busy={busy} onKeyDown={step} onMouseMove={follow}>
      <button type="button" onClick={() => busy || fight({ do: "continue" })}>
        Continue <small>{saves[0] ? summaryOf(saves[0]) : "Nothing saved: a new game"}</small>
      </button>
      <button type="button" onClick={() => busy || fight({ do: "new" })}>
        New game <small>{`${item} against ${player.difficulty}`}</small>
      </button>
      <a href={pageAt("load")}>
        Load{" "}
        <small class={unreadable ? "news" : undefined}>
          {`${counted(saves.length, "save")}${unreadable ? `; ${unreadable} cannot be read` : ""}`}
        </small>
      </a>
      <a href={pageAt("shop")}>
        {`${titled(look.noun)}s `}
        <small class={affordable && "news"}>
          {affordable ? `You can afford the ${affordable.name}` : "The shop"}
        </small>
      </a>
      {look.training && (
        <a href={look.training(player.item)}>
          Training <small>Drive on endless terrain</small>
        </a>
      )}
      <a href={pageAt("options")}>
        Options <small>Enemy difficulty</small>
      </a>
      <a href={address()}>
        Exit <small>To the other games</small>
      </a>
    </nav>
  );
}

function Hall({ game, first, query }: { game: string; first: CareerMenu; query: URLSearchParams }) {
  const { title, career: look = PLAIN } = gameNamed(game);
  const [menu, setMenu] = useState(first);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const { player } = menu;
  const pageAt = (page?: string) => address("games", game, { page });

  const attempt = async (work: () => Promise<void>) => {
    setBusy(true);
    setProblem(undefined);
    try {
      await work();
    } catch (error) {
      setProblem(messageOf(error));
    }
    setBusy(false);
  };
  const enter = (request: MenuRequest) =>
    attempt(async () => {
      setMenu(await api.career(game, request));
      location.hash = pageAt();
    });
  const desk: Desk | null = player && {
    player,
    look,
    busy,
    ask: (request) => attempt(async () => setMenu(await api.career(game, { player: player.id, ...request }))),
    fight: (request) =>
      attempt(async () => {
        const { id } = await api.startBattle(game, player.id, request);
        location.hash = address("match", id, { seat: 0 });
      }),
  };

  const headings = new Map([
    ["load", "Load"],
    ["shop", `${titled(look.noun)}s`],
    ["options", "Options"],
    ["players", "Players"],
  ]);
  const asked = query.get("page") ?? "";
  const page = !player ? "naming" : headings.has(asked) ? asked : "main";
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
      <Backdrop look={look} items={parked ?? [player?.item ?? ""]} />
      <div class="front">
        {headings.has(page) ? (
          <header class="row">
            <a class="button square" href={pageAt()} aria-label="Back" title="Back (Esc)">
              <Icon name="back" />
            </a>
            <h2>{headings.get(page)}</h2>
          </header>
        ) : (
          <h1>{title}</h1>
        )}
        <Problem message={problem} />
        {(page === "naming" || page === "players") && <Players menu={menu} busy={busy} enter={enter} />}
        {desk && page === "main" && <Choices {...desk} pageAt={pageAt} />}
        {desk && page === "load" && <Saves {...desk} />}
        {desk && page === "shop" && <Shop {...desk} />}
        {desk && page === "options" && <Options {...desk} />}
      </div>
      {player && (
        <a class="panel purse" href={pageAt("players")} title="Change the player">
          <bdi class="name">{player.name}</bdi>
          {menu.players.some((one) => "error" in one) && <small class="news">A profile cannot be read</small>}
          <Gold amount={player.gold} />
        </a>
      )}
    </main>
  );
}

export function Career({ game, query }: { game: string; query: URLSearchParams }) {
  const { value, error } = useLoaded(() => api.career(game, {}), []);
  useTitle(gameNamed(game).title);
  if (error) return <Failure title="The menu cannot be opened" message={error} />;
  return value ? <Hall game={game} first={value} query={query} /> : <Waiting text="Loading…" />;
}
